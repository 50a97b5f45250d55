// args: --global 33554432 --local 256
// buffers: in=134217728 out=134217728
// The same, a byte at a time.
kernel void swap_bytes(global const uchar *in, global uchar *out) {
  int i = 4 * get_global_id(0);
  out[i] = in[i + 2];
  out[i + 1] = in[i + 1];
  out[i + 2] = in[i];
  out[i + 3] = in[i + 3];
}
