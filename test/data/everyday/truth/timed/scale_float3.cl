// args: --global 16777216 --local 256
// buffers: in=16777216 out=16777216
// The same, in vectors of three.
kernel void scale_float3(global const float3 *in, global float3 *out) {
  out[get_global_id(0)] = 3.0f * in[get_global_id(0)];
}
