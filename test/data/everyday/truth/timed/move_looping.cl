// args: --global 262144 --local 16 --arg n=64
// buffers: in=16777216 out=16777216
// The same, by small groups that loop.
kernel void move_looping(global const float4 *restrict in, global float4 *restrict out, int n) {
  for (int k = 0; k < n; k++) {
    int i = (get_group_id(0) * n + k) * get_local_size(0) + get_local_id(0);
    out[i] = in[i];
  }
}
