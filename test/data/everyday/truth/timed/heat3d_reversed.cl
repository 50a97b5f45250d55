// args: --global 384,384,384 --local 32,4,2 --arg n=384
// buffers: in=56623104 out=56623104
// The same, with dimension 0 as the slowest index.
kernel void heat3d_reversed(global const float *in, global float *out, int n) {
  int z = get_global_id(0), y = get_global_id(1), x = get_global_id(2);
  if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1)
    return;
  int i = (z * n + y) * n + x;
  out[i] =
      in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n] - 6.0f * in[i];
}
