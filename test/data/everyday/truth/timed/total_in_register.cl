// args: --global 1048576 --local 256 --arg n=64
// buffers: in=67108864 out=8388608
// Sums columns into one field of a struct.
kernel void total_in_register(global const float *restrict in, global float *restrict out, int n) {
  int i = get_global_id(0);
  float sum = out[8 * i];
  for (int k = 0; k < n; k++)
    sum += in[k * 1048576 + i];
  out[8 * i] = sum;
}
