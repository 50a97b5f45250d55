// args: --global 33554432 --local 256 --arg distance=1024
// buffers: keys=67108864
// One compare and exchange of a sorting network.
kernel void bitonic_step(global uint *keys, int distance) {
  int i = get_global_id(0), low = i & (distance - 1), at = 2 * (i - low) + low;
  uint a = keys[at], b = keys[at + distance];
  keys[at] = min(a, b);
  keys[at + distance] = max(a, b);
}
