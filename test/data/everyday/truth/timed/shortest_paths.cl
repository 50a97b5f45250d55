// args: --global 8192,8192 --local 32,8 --arg n=8192 --arg via=100
// buffers: in=67108864 out=67108864
// One round of Floyd and Warshall.
kernel void shortest_paths(global const uint *in, global uint *out, int n, int via) {
  int x = get_global_id(0), y = get_global_id(1);
  out[y * n + x] = min(in[y * n + x], in[y * n + via] + in[via * n + x]);
}
