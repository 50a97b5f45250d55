// kernlint: --global 262144 --local 256 --arg n=67108864
kernel void histogram(global const uchar *data, global uint *counts, int n) {
  local uint bins[256];
  int lid = get_local_id(0);
  bins[lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_inc(&bins[data[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&counts[lid], bins[lid]);
}
