// kernlint: --global 2048,2048 --local 16,16 --arg n=2048
kernel void product(global const float *a, global const float *b, global float *c, int n) {
  int row = get_global_id(1), column = get_global_id(0);
  float sum = c[row * n + column];
  for (int k = 0; k < n; ++k)
    sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}
