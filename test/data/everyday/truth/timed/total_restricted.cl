// args: --global 1048576 --local 256 --arg n=64
// buffers: in=67108864 out=8388608
// The same, adding into memory that nothing else names.
kernel void total_restricted(global const float *restrict in, global float *restrict out, int n) {
  int i = get_global_id(0);
  for (int k = 0; k < n; k++)
    out[8 * i] += in[k * 1048576 + i];
}
