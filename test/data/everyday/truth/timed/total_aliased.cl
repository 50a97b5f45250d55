// args: --global 1048576 --local 256 --arg n=64
// buffers: in=67108864 out=8388608
// The same, where the buffers might overlap.
kernel void total_aliased(global const float *in, global float *out, int n) {
  int i = get_global_id(0);
  for (int k = 0; k < n; k++)
    out[8 * i] += in[k * 1048576 + i];
}
