// args: --global 16777216 --local 256
// buffers: in=16777216 out=16777216
// Picks one of four values by the id.
kernel void private_pick(global const float4 *in, global float4 *out) {
  int i = get_global_id(0);
  float4 v = in[i];
  float parts[4] = {v.x, v.y, v.z, v.w};
  out[i] = v * parts[i & 3];
}
