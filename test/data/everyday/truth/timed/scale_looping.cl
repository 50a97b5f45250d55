// args: --global 135168 --local 1024 --arg n=16777216
// buffers: in=16777216 out=16777216
// The same, by few groups that loop.
kernel void scale_looping(global const float4 *in, global float4 *out, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    out[i] = 3.0f * in[i];
}
