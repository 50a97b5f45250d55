// args: --global 2097152 --local 256 --arg n=8192
// buffers: a=67108864 x=8192 y=8192
// A group for each row of a matrix.
kernel void matvec_group(global const float *a, global const float *x, global float *y, int n) {
  local float part[256];
  int lid = get_local_id(0), row = get_group_id(0);
  float sum = 0.0f;
  for (int k = lid; k < n; k += 256)
    sum += a[row * n + k] * x[k];
  part[lid] = sum;
  for (int step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < step)
      part[lid] += part[lid + step];
  }
  if (lid == 0)
    y[row] = part[0];
}
