// args: --global 4194304 --local 256 --arg n=256
// buffers: in=4194304 weights=256 out=4194304
// Uses one word of a padded tile in a loop.
kernel void tile_hoisted(global const float *in, global const float *weights, global float *out,
                         int n) {
  local float tile[16][17];
  int lid = get_local_id(0);
  tile[lid / 16][lid % 16] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  float x = tile[lid % 16][lid / 16], sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum = sum * x + weights[k];
  out[get_global_id(0)] = sum;
}
