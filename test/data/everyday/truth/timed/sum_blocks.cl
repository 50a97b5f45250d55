// args: --global 1048576 --local 256 --arg n=64
// buffers: in=67108864 out=1048576
// The same, each group with a block of its own, stepped by a constant.
kernel void sum_blocks(global const float *in, global float *out, int n) {
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += in[(get_group_id(0) * n + k) * 256 + get_local_id(0)];
  out[get_global_id(0)] = sum;
}
