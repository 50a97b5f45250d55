// args: --global 16777216 --local 256
// buffers: in=16777216 out=16777216
// Scales an array.
kernel void scale_float4(global const float4 *in, global float4 *out) {
  out[get_global_id(0)] = 3.0f * in[get_global_id(0)];
}
