// args: --global 8388608 --local 256
// buffers: in=8388608 out=8388608
// The same, in wider vectors.
kernel void scale_float8(global const float8 *in, global float8 *out) {
  out[get_global_id(0)] = 3.0f * in[get_global_id(0)];
}
