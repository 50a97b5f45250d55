// args: --global 33554432 --local 256
// buffers: in=33554432 out=33554432
// Swaps red and blue, a pixel at a time.
kernel void swap_words(global const uchar4 *in, global uchar4 *out) {
  out[get_global_id(0)] = in[get_global_id(0)].zyxw;
}
