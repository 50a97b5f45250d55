// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// The same, where the table is not declared const.
kernel void pick_unqualified(global const float *in, global float *out) {
  int i = get_global_id(0);
  float gains[16] = {1, 3, 2, 7, 5, 9, 4, 6, 8, 2, 5, 3, 7, 1, 9, 4};
  out[i] = in[i] * gains[i & 15];
}
