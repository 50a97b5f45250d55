// args: --global 8388608 --local 256
// buffers: keys=16777216
// Sorts 512 keys in each group.
kernel void bitonic_local(global uint *keys) {
  local uint part[512];
  int lid = get_local_id(0), first = get_group_id(0) * 512;
  part[lid] = keys[first + lid];
  part[lid + 256] = keys[first + lid + 256];
  for (int size = 2; size <= 512; size *= 2)
    for (int distance = size / 2; distance > 0; distance /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      int at = 2 * lid - (lid & (distance - 1));
      uint a = part[at], b = part[at + distance];
      bool up = (at & size) == 0;
      part[at] = up ? min(a, b) : max(a, b);
      part[at + distance] = up ? max(a, b) : min(a, b);
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  keys[first + lid] = part[lid];
  keys[first + lid + 256] = part[lid + 256];
}
