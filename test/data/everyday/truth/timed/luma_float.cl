// args: --global 16777216 --local 512
// buffers: in=16777216 out=16777216
// Weighs colours.
kernel void luma_float(global const uchar4 *in, global float *out) {
  uchar4 p = in[get_global_id(0)];
  out[get_global_id(0)] = (0.299f * p.x + 0.587f * p.y + 0.114f * p.z) / 255.0f;
}
