// args: --global 8388608 --local 128 --arg n=1024
// buffers: in=67108864 out=67108864
// A group for each row.
kernel void softmax_group(global const float *in, global float *out, int n) {
  local float part[128];
  int lid = get_local_id(0), row = get_group_id(0) * n;
  float sum = 0.0f;
  for (int k = lid; k < n; k += 128)
    sum += exp(in[row + k]);
  part[lid] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 64; step > 0; step /= 2) {
    if (lid < step)
      part[lid] += part[lid + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  float scale = 1.0f / part[0];
  for (int k = lid; k < n; k += 128)
    out[row + k] = exp(in[row + k]) * scale;
}
