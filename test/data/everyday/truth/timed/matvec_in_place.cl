// args: --global 262144 --local 256 --arg n=262144 --arg rows=256
// buffers: a=67108864 x=8192 y=262144
// The same, adding into global memory.
kernel void matvec_in_place(global const float *a, global const float *x, global float *y, int n,
                            int rows) {
  int column = get_global_id(0);
  y[column] = 0.0f;
  for (int k = 0; k < rows; k++)
    y[column] += a[k * n + column] * x[k];
}
