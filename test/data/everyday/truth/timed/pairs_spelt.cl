// args: --global 4194304 --local 256 --arg n=64
// buffers: in=16777216 out=4194304
// The same, from every other word, with each read spelt out.
kernel void pairs_spelt(global const float *in, global float *out, int n) {
  local float tile[1024];
  int lid = get_local_id(0);
  for (int k = 0; k < 4; k++)
    tile[k * 256 + lid] = in[get_group_id(0) * 1024 + k * 256 + lid];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += 0.01f * native_exp(-(tile[2 * lid + k] - sum) * (tile[2 * lid + k] - sum) *
                              (tile[2 * lid + k] - sum) * (tile[2 * lid + k] - sum));
  out[get_global_id(0)] = sum;
}
