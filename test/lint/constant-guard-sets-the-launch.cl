// RUN: %verify %s
// A guard with a constant says how many work-items there are; it does not idle the rest.
kernel void hundred_bins(global const float *in, global float *out) {
  int bin = get_global_id(0);
  if (bin < 100) {
    float sum = 0;
    for (int i = 0; i < 64; ++i)
      sum += sqrt(in[i * 100 + bin]);
    out[bin] = sum;
  }
}
kernel void one_item_per_row(global float *image, int width, int height) {
  if (get_global_id(0) >= 1 || get_global_id(1) >= height)
    return;
  for (int i = 0; i < width; ++i)
    image[i * height + get_global_id(1)] = sqrt(i + 1.0f);
}
kernel void bound_comes_first(global const float *in, global float *out) {
  int bin = get_global_id(0);
  if (100 > bin) {
    float sum = 0;
    for (int i = 0; i < 64; ++i)
      sum += sqrt(in[i * 100 + bin]);
    out[bin] = sum;
  }
}
