// args: --global 1048576 --local 256 --arg frames=16
// buffers: in=50331648 out=3145728
// Averages three planes over time.
kernel void channels_fixed(global const float *in, global float *out, int frames) {
  int i = get_global_id(0), n = get_global_size(0);
  float sum[4] = {0.0f};
  for (int f = 0; f < frames; f++)
    for (int c = 0; c < 3; c++)
      sum[c] += in[(f * 3 + c) * n + i];
  for (int c = 0; c < 3; c++)
    out[c * n + i] = sum[c] / frames;
}
