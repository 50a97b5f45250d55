// args: --global 33554432 --local 256 --arg scale=3
// buffers: a=33554432 b=33554432 c=33554432
// A stream of doubles.
kernel void triad(global const double *a, global const double *b, global double *c, double scale) {
  size_t i = get_global_id(0);
  c[i] = a[i] + scale * b[i];
}
