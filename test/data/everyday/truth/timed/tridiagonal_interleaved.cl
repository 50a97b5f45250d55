// args: --global 1048576 --local 128 --arg n=32
// buffers: diagonal=33554432 right=33554432
// Solves small systems whose rows are interleaved.
kernel void tridiagonal_interleaved(global float *diagonal, global float *right, int n) {
  int i = get_global_id(0), step = get_global_size(0);
  for (int k = 1; k < n; k++) {
    float factor = 0.01f / diagonal[(k - 1) * step + i];
    diagonal[k * step + i] -= factor * 0.01f;
    right[k * step + i] -= factor * right[(k - 1) * step + i];
  }
}
