// Each work-item makes 4x8 results from loads of two floats, which is all that the pitch allows.
// kernlint: --global 1024,512 --local 32,4 --arg width=4096
kernel void stencil(global const float2 *restrict in, constant float *weights,
                    global float4 *restrict out, int width) {
  int x = get_global_id(0), y = get_global_id(1) * 8;
  float4 sum[8] = {0};
#pragma unroll
  for (int j = 0; j < 14; ++j) {
    float line[10];
#pragma unroll
    for (int i = 0; i < 5; ++i) {
      float2 pair = in[(y + j) * (width / 2 + 3) + 2 * x + i];
      line[2 * i] = pair.x, line[2 * i + 1] = pair.y;
    }
#pragma unroll
    for (int r = 0; r < 8; ++r)
#pragma unroll
      for (int i = 0; i < 7; ++i)
        if (j >= r && j - r < 7)
          sum[r] += weights[(j - r) * 7 + i] * (float4)(line[i], line[i + 1], line[i + 2], line[i + 3]);
  }
  for (int r = 0; r < 8; ++r)
    out[(y + r) * (width / 4) + x] = sum[r];
}
