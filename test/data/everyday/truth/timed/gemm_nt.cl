// args: --global 2048,2048 --local 16,16 --arg n=2048
// buffers: a=4194304 b=4194304 c=4194304
// A product with the second matrix transposed.
kernel void gemm_nt(global const float *a, global const float *b, global float *c, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += a[y * n + k] * b[x * n + k];
  c[y * n + x] = sum;
}
