// args: --global 1048576 --local 256 --arg n=134217728
// buffers: in=134217728 out=134217728
// The same bytes as shorts, by groups that loop.
kernel void scale_shorts(global const short *restrict in, global short *restrict out, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    out[i] = 3 * in[i];
}
