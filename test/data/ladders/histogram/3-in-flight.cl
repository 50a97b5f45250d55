// kernlint: --global 262144 --local 256 --arg n=67108864
kernel void histogram(global const uchar4 *data, global uint *counts, int n) {
  local uint bins[256];
  int lid = get_local_id(0);
  bins[lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n / 4; i += get_global_size(0)) {
    uchar4 four = data[i];
    atomic_inc(&bins[four.x]);
    atomic_inc(&bins[four.y]);
    atomic_inc(&bins[four.z]);
    atomic_inc(&bins[four.w]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&counts[lid], bins[lid]);
}
