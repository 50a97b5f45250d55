// args: --global 67108864 --local 256 --arg channels=64 --arg pixels=1048576
// buffers: in=67108864 out=67108864
// The same, a work-item for each input.
kernel void interleave_by_input(global const float *in, global float *out, int channels,
                                int pixels) {
  int i = get_global_id(0);
  out[i % pixels * channels + i / pixels] = in[i];
}
