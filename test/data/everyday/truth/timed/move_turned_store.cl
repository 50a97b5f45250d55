// args: --global 4096,4096 --local 16,16 --arg w=4096
// buffers: in=16777216 out=16777216
// The same, transposed by the store.
kernel void move_turned_store(global const float4 *in, global float4 *out, int w) {
  int x = get_global_id(0), y = get_global_id(1);
  out[x * w + y] = in[y * w + x];
}
