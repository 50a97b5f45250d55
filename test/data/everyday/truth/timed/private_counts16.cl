// args: --global 1048576 --local 256 --arg n=256
// buffers: in=268435456 out=1048576
// The same, with 16 counts.
kernel void private_counts16(global const uchar *in, global uint *out, int n) {
  uint counts[16] = {0}, most = 0;
  for (int k = 0; k < n; k++)
    counts[in[k * get_global_size(0) + get_global_id(0)] & 15]++;
  for (int k = 0; k < 16; k++)
    most = max(most, counts[k]);
  out[get_global_id(0)] = most;
}
