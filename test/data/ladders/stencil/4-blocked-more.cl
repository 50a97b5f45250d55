// kernlint: --global 4096,256 --local 64,1 --arg width=4096
kernel void stencil(global const float *in, constant float *weights, global float *out, int width) {
  int x = get_global_id(0), y = get_global_id(1) * 16;
  float sum[16] = {0};
#pragma unroll
  for (int j = 0; j < 22; ++j)
#pragma unroll
    for (int i = 0; i < 7; ++i) {
      float value = in[(y + j) * (width + 6) + x + i];
#pragma unroll
      for (int r = 0; r < 16; ++r)
        if (j >= r && j - r < 7)
          sum[r] += weights[(j - r) * 7 + i] * value;
    }
  for (int r = 0; r < 16; ++r)
    out[(y + r) * width + x] = sum[r];
}
