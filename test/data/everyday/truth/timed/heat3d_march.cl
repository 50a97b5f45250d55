// args: --global 384,384 --local 32,8 --arg n=384
// buffers: in=56623104 out=56623104
// The same, each work-item walking along z.
kernel void heat3d_march(global const float *in, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1)
    return;
  int i = y * n + x;
  float below = in[i], here = in[i + n * n];
  for (int z = 1; z < n - 1; z++) {
    i += n * n;
    float above = in[i + n * n];
    out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + below + above - 6.0f * here;
    below = here;
    here = above;
  }
}
