// args: --global 8388608 --local 256 --arg steps=128
// buffers: in=8388608 out=8388608
// One operation, many times.
kernel void repeat_exp_double(global const double *in, global double *out, int steps) {
  double v = in[get_global_id(0)];
  for (int k = 0; k < steps; k++)
    v = exp(-v);
  out[get_global_id(0)] = v;
}
