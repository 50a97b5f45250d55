// args: --global 65536 --local 128 --arg n=1024
// buffers: in=67108864 out=67108864
// A work-item for each row.
kernel void softmax_row(global const float *in, global float *out, int n) {
  int row = get_global_id(0) * n;
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += exp(in[row + k]);
  for (int k = 0; k < n; k++)
    out[row + k] = exp(in[row + k]) / sum;
}
