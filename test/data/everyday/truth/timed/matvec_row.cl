// args: --global 8192 --local 256 --arg n=8192
// buffers: a=67108864 x=8192 y=262144
// A work-item for each row.
kernel void matvec_row(global const float *a, global const float *x, global float *y, int n) {
  int row = get_global_id(0);
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += a[row * n + k] * x[k];
  y[row] = sum;
}
