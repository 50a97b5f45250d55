#define WAYS 8

// kernlint: --global 524288*WAYS --local 256 --buffer values=33554432 --buffer columns=33554432 --buffer x=524288
kernel void sparse(global const int *starts, global const int *columns, global const float *values,
                   global const float *x, global float *y) {
  local float part[256];
  int row = get_global_id(0) / WAYS, lane = get_global_id(0) % WAYS, lid = get_local_id(0);
  float sum = 0;
  for (int i = starts[row] + lane; i < starts[row + 1]; i += WAYS)
    sum += values[i] * x[columns[i]];
  part[lid] = sum;
  for (int reach = WAYS / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < reach)
      part[lid] += part[lid + reach];
  }
  if (lane == 0)
    y[row] = part[lid];
}
