#define WAYS 8

// Four elements of a row are in flight for each work-item.
// kernlint: --global 524288*WAYS --local 128 --buffer values=33554432 --buffer columns=33554432 --buffer x=524288
kernel void sparse(global const int *restrict starts, global const int *restrict columns,
                   global const float *restrict values, global const float *restrict x,
                   global float *restrict y) {
  local float part[128];
  int row = get_global_id(0) / WAYS, lane = get_global_id(0) % WAYS, lid = get_local_id(0);
  int end = starts[row + 1];
  float sum = 0;
  for (int first = starts[row] + lane; first < end; first += 4 * WAYS) {
#pragma unroll
    for (int k = 0; k < 4; ++k) {
      int i = min(first + k * WAYS, end - 1);
      sum += (first + k * WAYS < end ? 1.0f : 0.0f) * values[i] * x[columns[i]];
    }
  }
  part[lid] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane == 0) {
    for (int k = 1; k < WAYS; ++k)
      sum += part[lid + k];
    y[row] = sum;
  }
}
