// args: --global 1048576 --local 256 --arg n=256 --arg mask=63
// buffers: in=268435456 out=1048576
// Counts bytes in a private table that the data indexes.
kernel void private_counts(global const uchar *in, global uint *out, int n, int mask) {
  uint counts[256], most = 0;
  for (int k = 0; k <= mask; k++)
    counts[k] = 0;
  for (int k = 0; k < n; k++)
    counts[in[k * get_global_size(0) + get_global_id(0)] & mask]++;
  for (int k = 0; k <= mask; k++)
    most = max(most, counts[k]);
  out[get_global_id(0)] = most;
}
