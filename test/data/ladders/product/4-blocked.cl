// kernlint: --global 512,512 --local 16,16 --arg n=2048
kernel void product(global const float *a, global const float *b, global float *c, int n) {
  int row = get_global_id(1) * 4, column = get_group_id(0) * 64 + get_local_id(0);
  float sum[4][4] = {0};
  for (int k = 0; k < n; ++k)
    for (int j = 0; j < 4; ++j)
      for (int i = 0; i < 4; ++i)
        sum[j][i] += a[(row + j) * n + k] * b[k * n + column + 16 * i];
  for (int j = 0; j < 4; ++j)
    for (int i = 0; i < 4; ++i)
      c[(row + j) * n + column + 16 * i] += sum[j][i];
}
