// A row of 1,024 stays in the registers of 32 work-items.
// kernlint: --global 1048576 --local 64 --arg columns=1024
kernel void softmax(global const float4 *restrict in, global float4 *restrict out, int columns) {
  local float tops[64], sums[64];
  int lid = get_local_id(0), start = get_global_id(0) / 32 * (columns / 4) + lid % 32;
  float4 row[8], top = -INFINITY, sum = 0;
  for (int i = 0; i < 8; ++i)
    top = fmax(top, row[i] = in[start + 32 * i]);
  tops[lid] = fmax(fmax(top.x, top.y), fmax(top.z, top.w));
  barrier(CLK_LOCAL_MEM_FENCE);
  float highest = -INFINITY, total = 0;
  for (int i = 0; i < 32; ++i)
    highest = fmax(highest, tops[lid / 32 * 32 + i]);
  for (int i = 0; i < 8; ++i)
    sum += row[i] = exp(row[i] - highest);
  sums[lid] = sum.x + sum.y + sum.z + sum.w;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 32; ++i)
    total += sums[lid / 32 * 32 + i];
  for (int i = 0; i < 8; ++i)
    out[start + 32 * i] = row[i] * (1 / total);
}
