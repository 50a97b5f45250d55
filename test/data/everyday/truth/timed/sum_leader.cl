// args: --global 1048576 --local 256 --arg n=67108864
// buffers: in=67108864 out=65536
// The same, with the first work-item in place of the tree.
kernel void sum_leader(global const float *in, global float *out, int n) {
  local float part[256];
  float sum = 0.0f;
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    sum += in[i];
  part[get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    for (int k = 1; k < 256; k++)
      sum += part[k];
    out[get_group_id(0)] = sum;
  }
}
