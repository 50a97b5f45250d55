// kernlint: --global 4096,512 --local 8,8 --arg width=4096
kernel void stencil(global const float *in, constant float *weights, global float *out, int width) {
  int x = get_global_id(0), y = get_global_id(1) * 8;
  float sum[8] = {0};
#pragma unroll
  for (int j = 0; j < 14; ++j)
#pragma unroll
    for (int i = 0; i < 7; ++i) {
      float value = in[(y + j) * (width + 6) + x + i];
#pragma unroll
      for (int r = 0; r < 8; ++r)
        if (j >= r && j - r < 7)
          sum[r] += weights[(j - r) * 7 + i] * value;
    }
  for (int r = 0; r < 8; ++r)
    out[(y + r) * width + x] = sum[r];
}
