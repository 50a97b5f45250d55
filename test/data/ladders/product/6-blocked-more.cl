// kernlint: --global 256,256 --local 16,16 --arg n=2048
kernel void product(global const float *a, global const float *b, global float *c, int n) {
  local float of_a[128][16], of_b[16][128];
  int x = get_local_id(0), y = get_local_id(1);
  int row = get_global_id(1) * 8, column = get_group_id(0) * 128 + x;
  float sum[8][8] = {0};
  for (int start = 0; start < n; start += 16) {
    for (int i = 0; i < 8; ++i) {
      of_a[y * 8 + i][x] = a[(row + i) * n + start + x];
      of_b[y][x + 16 * i] = b[(start + y) * n + column + 16 * i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
      for (int j = 0; j < 8; ++j)
        for (int i = 0; i < 8; ++i)
          sum[j][i] += of_a[y * 8 + j][k] * of_b[k][x + 16 * i];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int j = 0; j < 8; ++j)
    for (int i = 0; i < 8; ++i)
      c[(row + j) * n + column + 16 * i] += sum[j][i];
}
