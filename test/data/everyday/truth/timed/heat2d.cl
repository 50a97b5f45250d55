// args: --global 8192,8192 --local 32,8 --arg w=8192 --arg h=8192
// buffers: in=67108864 out=67108864
// Five-point heat step.
kernel void heat2d(global const float *in, global float *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1)
    return;
  int i = y * w + x;
  out[i] = in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - w] + in[i + w] - 4.0f * in[i]);
}
