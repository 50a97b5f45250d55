// Vectors throughout, and the next tile is fetched while this one is used.
// kernlint: --global 256,256 --local 16,16 --arg n=2048
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void product(global const float4 *restrict a, global const float4 *restrict b,
                    global float4 *restrict c, int n) {
  local float4 of_a[2][8][33], of_b[2][8][32];
  int x = get_local_id(0), y = get_local_id(1), item = y * 16 + x, pitch = n / 4;
  int top = get_group_id(1) * 128, left = get_group_id(0) * 32;
  a += (top + item / 2) * pitch + item % 2;
  b += item / 32 * pitch + left + item % 32;
  float4 sum[8][2] = {0}, next_a = *a, next_b = *b;
  for (int start = 0, side = 0; start < n; start += 8, side ^= 1) {
    local float *turned = (local float *)of_a[side][item % 2 * 4] + item / 2;
    turned[0] = next_a.x, turned[132] = next_a.y, turned[264] = next_a.z, turned[396] = next_a.w;
    of_b[side][item / 32][item % 32] = next_b;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (start + 8 < n)
      next_a = a[start / 4 + 2], next_b = b[(start + 8) * pitch];
#pragma unroll
    for (int k = 0; k < 8; ++k) {
      float4 upper = of_a[side][k][y], lower = of_a[side][k][y + 16];
      float down[8] = {upper.x, upper.y, upper.z, upper.w, lower.x, lower.y, lower.z, lower.w};
#pragma unroll
      for (int j = 0; j < 8; ++j) {
        sum[j][0] += down[j] * of_b[side][k][x];
        sum[j][1] += down[j] * of_b[side][k][x + 16];
      }
    }
  }
#pragma unroll
  for (int j = 0; j < 8; ++j)
    for (int i = 0; i < 2; ++i)
      c[(top + j / 4 * 64 + y * 4 + j % 4) * pitch + left + x + 16 * i] += sum[j][i];
}
