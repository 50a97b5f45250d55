// args: --global 16777216 --local 512
// buffers: in=16777216 out=16777216
// The same, with double literals.
kernel void luma_literal(global const uchar4 *in, global float *out) {
  uchar4 p = in[get_global_id(0)];
  out[get_global_id(0)] = (0.299 * p.x + 0.587 * p.y + 0.114 * p.z) / 255.0;
}
