// A 7x7 filter. The input has a border of three on each side.
// kernlint: --global 4096,4096 --local 8,8 --arg width=4096
kernel void stencil(global const float *in, constant float *weights, global float *out, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int j = 0; j < 7; ++j)
    for (int i = 0; i < 7; ++i)
      sum += weights[j * 7 + i] * in[(y + j) * (width + 6) + x + i];
  out[y * width + x] = sum;
}
