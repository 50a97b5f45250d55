// args: --global 16777216 --local 256 --arg span=1024
// buffers: in=33554432 out=33554432
// A radix-2 Stockham pass.
kernel void fft_pass(global const float2 *in, global float2 *out, int span) {
  int i = get_global_id(0), k = i & (span - 1);
  float2 a = in[i], b = in[i + get_global_size(0)];
  float c, s = sincos(-M_PI_F * k / span, &c);
  b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);
  out[2 * i - k] = a + b;
  out[2 * i - k + span] = a - b;
}
