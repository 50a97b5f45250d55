// Sixteen bytes to a load, and a copy of the bins for each bank.
// kernlint: --global 270336 --local 1024 --arg n=67108864
kernel void histogram(global const uint4 *data, global uint *counts, int n) {
  local uint bins[256 * 32];
  int lid = get_local_id(0);
  for (int i = lid; i < 256 * 32; i += 1024)
    bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n / 16; i += get_global_size(0)) {
    uint4 whole = data[i];
    uint words[4] = {whole.x, whole.y, whole.z, whole.w};
#pragma unroll
    for (int k = 0; k < 16; ++k)
      atomic_inc(&bins[(words[k / 4] >> k % 4 * 8 & 255) * 32 + lid % 32]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lid < 256) {
    uint sum = 0;
    for (int k = 0; k < 32; ++k)
      sum += bins[lid * 32 + (k + lid) % 32];
    atomic_add(&counts[lid], sum);
  }
}
