// args: --global 32,1048576 --local 32,8 --arg n=16 --arg pitch=16
// buffers: in=16777216 weights=4096 out=33554432
// The same, with the weights by input.
kernel void dense_by_row(global const float *in, global const float *weights, global float *out,
                         int n, int pitch) {
  int unit = get_global_id(0), sample = get_global_id(1);
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += in[sample * n + k] * weights[unit * pitch + k];
  out[sample * 32 + unit] = sum;
}
