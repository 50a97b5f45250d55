// args: --global 67108864 --local 256 --arg channels=64 --arg pixels=1048576
// buffers: in=67108864 out=67108864
// Planes to pixels, a work-item for each result.
kernel void interleave_by_output(global const float *in, global float *out, int channels,
                                 int pixels) {
  int i = get_global_id(0);
  out[i] = in[i % channels * pixels + i / channels];
}
