// kernlint: --global 67108864 --local 256 --arg n=67108864
kernel void histogram(global const uchar *data, global uint *counts, int n) {
  int i = get_global_id(0);
  if (i < n)
    atomic_inc(&counts[data[i]]);
}
