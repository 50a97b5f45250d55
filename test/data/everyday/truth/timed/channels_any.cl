// args: --global 1048576 --local 256 --arg frames=16 --arg channels=3
// buffers: in=50331648 out=3145728
// The same, for a number of planes that is an argument.
kernel void channels_any(global const float *in, global float *out, int frames, int channels) {
  int i = get_global_id(0), n = get_global_size(0);
  float sum[4] = {0.0f};
  for (int f = 0; f < frames; f++)
    for (int c = 0; c < channels; c++)
      sum[c] += in[(f * channels + c) * n + i];
  for (int c = 0; c < channels; c++)
    out[c * n + i] = sum[c] / frames;
}
