// args: --global 1048576 --local 128 --arg n=32
// buffers: diagonal=33554432 right=33554432
// The same, each system in one piece.
kernel void tridiagonal_contiguous(global float *diagonal, global float *right, int n) {
  int i = get_global_id(0) * n;
  for (int k = 1; k < n; k++) {
    float factor = 0.01f / diagonal[i + k - 1];
    diagonal[i + k] -= factor * 0.01f;
    right[i + k] -= factor * right[i + k - 1];
  }
}
