// args: --global 5592320 --local 256 --arg n=12
// buffers: in=67108864 out=16777216
// The same, each work-item with a short row.
kernel void sum_own(global const float *in, global float *out, int n) {
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += in[get_global_id(0) * n + k];
  out[get_global_id(0)] = sum;
}
