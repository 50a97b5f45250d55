// args: --global 1048576 --local 256 --arg n=67108864
// buffers: in=67108864 out=8192
// Sums an array by groups that loop, and a tree.
kernel void sum_looping(global const float *in, global float *out, int n) {
  local float part[256];
  int lid = get_local_id(0);
  float sum = 0.0f;
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    sum += in[i];
  part[lid] = sum;
  for (int step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < step)
      part[lid] += part[lid + step];
  }
  if (lid == 0)
    out[get_group_id(0)] = part[0];
}
