// args: --global 16777216 --local 256 --arg n=4
// buffers: in=67108864 out=67108864
// The same, a few neighbours for each work-item.
kernel void scale_own(global const float *restrict in, global float *restrict out, int n) {
  for (int k = 0; k < n; k++)
    out[get_global_id(0) * n + k] = 3.0f * in[get_global_id(0) * n + k];
}
