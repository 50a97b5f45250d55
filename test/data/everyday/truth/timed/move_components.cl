// args: --global 16777216 --local 256
// buffers: in=16777216 out=16777216
// The same, a component at a time.
kernel void move_components(global const float4 *in, global float4 *out) {
  int i = get_global_id(0);
  out[i].x = in[i].y;
  out[i].y = in[i].x;
  out[i].z = in[i].w;
  out[i].w = in[i].z;
}
