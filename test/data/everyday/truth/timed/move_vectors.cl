// args: --global 16777216 --local 256
// buffers: in=16777216 out=16777216
// Copies rays.
kernel void move_vectors(global const float4 *in, global float4 *out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}
