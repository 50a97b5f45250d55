// kernlint: --global 32768 --local 64 --arg columns=1024
kernel void softmax(global const float *in, global float *out, int columns) {
  int start = get_global_id(0) * columns;
  float top = -INFINITY;
  for (int i = 0; i < columns; ++i)
    top = fmax(top, in[start + i]);
  float sum = 0;
  for (int i = 0; i < columns; ++i)
    sum += exp(in[start + i] - top);
  for (int i = 0; i < columns; ++i)
    out[start + i] = exp(in[start + i] - top) / sum;
}
