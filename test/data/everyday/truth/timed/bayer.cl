// args: --global 4096,4096 --local 32,8 --arg w=4096 --arg shift=5
// buffers: in=16785410 out=16777216
// Interpolates by the colour of each site.
kernel void bayer(global const float *in, global float4 *out, int w, int shift) {
  int x = get_global_id(0), y = get_global_id(1), i = y * w + x;
  global const float *p = in + i + w + 1;
  float4 colour;
  if (((x >> shift) + y) & 1)
    colour = (float4)(0.5f * (p[-1] + p[1]), p[0], 0.5f * (p[-w] + p[w]), 1.0f);
  else
    colour = (float4)(p[0], 0.25f * (p[-1] + p[1] + p[-w] + p[w]),
                      0.25f * (p[-w - 1] + p[1 - w] + p[w - 1] + p[w + 1]), 1.0f);
  out[i] = colour;
}
