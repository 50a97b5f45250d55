// args: --global 4194304 --local 256 --arg n=256
// buffers: table=1024 out=4194304
// Sums a table from a place that differs by work-item.
kernel void table_global(global const float *table, global float *out, int n) {
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += table[get_local_id(0) + k];
  out[get_global_id(0)] = sum;
}
