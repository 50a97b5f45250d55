// A vertical blur whose dimensions are the wrong way round.
kernel void blur(global const float *in, global float *out, int width, int height) {
  int y = get_global_id(0), x = get_global_id(1);
  if (x >= width || y >= height - 1)
    return;
  out[y * width + x] = 0.5f * (in[y * width + x] + in[(y + 1) * width + x]);
}
