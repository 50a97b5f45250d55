// kernlint: --global 1048576 --local 256
kernel void gather(global const float4 *in, global float4 *out) {
  size_t i = get_global_id(0);
  out[i] = in[i * STEP];
}
