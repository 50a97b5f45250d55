// args: --global 512,512 --local 16,16 --arg n=2048
// buffers: a=4194304 b=4194304 c=4194304
// A product with 4x4 results for each work-item.
kernel void gemm_blocked(global const float *a, global const float *b, global float *c, int n) {
  local float as[64][17], bs[16][64];
  int lx = get_local_id(0), ly = get_local_id(1), left = get_group_id(0) * 64,
      top = get_group_id(1) * 64;
  float sum[4][4] = {{0.0f}};
  for (int first = 0; first < n; first += 16) {
    for (int i = 0; i < 4; i++) {
      as[ly + 16 * i][lx] = a[(top + ly + 16 * i) * n + first + lx];
      bs[ly][lx + 16 * i] = b[(first + ly) * n + left + lx + 16 * i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++)
      for (int j = 0; j < 4; j++)
        for (int i = 0; i < 4; i++)
          sum[j][i] += as[ly + 16 * j][k] * bs[k][lx + 16 * i];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int j = 0; j < 4; j++)
    for (int i = 0; i < 4; i++)
      c[(top + ly + 16 * j) * n + left + lx + 16 * i] = sum[j][i];
}
