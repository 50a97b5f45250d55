// args: --global 16777216 --local 256 --arg power=2.2
// buffers: in=16777216 out=16777216
// Gamma correction.
kernel void gamma(global const float4 *in, global float4 *out, float power) {
  int i = get_global_id(0);
  out[i] = pow(in[i], (float4)power);
}
