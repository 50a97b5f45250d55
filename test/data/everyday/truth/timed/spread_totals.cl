// args: --global 16777216 --local 256 --arg mask=7 --arg pitch=1
// buffers: in=16777216 totals=65536
// Adds each element to one of a few totals.
kernel void spread_totals(global const uint *in, global uint *totals, int mask, int pitch) {
  int i = get_global_id(0);
  atomic_add(totals + (i & mask) * pitch, in[i]);
}
