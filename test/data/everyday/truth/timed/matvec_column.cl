// args: --global 8192 --local 256 --arg n=8192 --arg rows=8192
// buffers: a=67108864 x=8192 y=262144
// A work-item for each column.
kernel void matvec_column(global const float *a, global const float *x, global float *y, int n,
                          int rows) {
  int column = get_global_id(0);
  float sum = 0.0f;
  for (int k = 0; k < rows; k++)
    sum += a[k * n + column] * x[k];
  y[column] = sum;
}
