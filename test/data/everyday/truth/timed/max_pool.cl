// args: --global 4096,4096 --local 32,8 --arg w=8192 --arg size=2
// buffers: in=67108864 out=16777216
// The largest of each square.
kernel void max_pool(global const float *in, global float *out, int w, int size) {
  int x = get_global_id(0), y = get_global_id(1);
  float most = -INFINITY;
  for (int j = 0; j < size; j++)
    for (int i = 0; i < size; i++)
      most = fmax(most, in[(y * size + j) * w + x * size + i]);
  out[y * get_global_size(0) + x] = most;
}
