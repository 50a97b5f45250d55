// args: --global 8388608 --local 128 --arg n=1024
// buffers: in=67108864 out=67108864
// A group for each row, whose first work-item adds it up.
kernel void softmax_leader(global const float *in, global float *out, int n) {
  local float total;
  int lid = get_local_id(0), row = get_group_id(0) * n;
  if (lid == 0) {
    float sum = 0.0f;
    for (int k = 0; k < n; k++)
      sum += exp(in[row + k]);
    total = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = lid; k < n; k += 128)
    out[row + k] = exp(in[row + k]) / total;
}
