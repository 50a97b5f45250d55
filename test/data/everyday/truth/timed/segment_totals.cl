// args: --global 16777216 --local 256 --arg n=1024
// buffers: in=16777216 totals=16777216
// Adds each element to the total of its segment.
kernel void segment_totals(global const uint *in, global uint *totals, int n) {
  int i = get_global_id(0);
  atomic_add(totals + i / n, in[i]);
}
