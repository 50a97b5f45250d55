// args: --global 4194304 --local 256 --arg rounds=256
// buffers: hits=4194304
// Counts random points in a circle.
kernel void monte_carlo(global uint *hits, int rounds) {
  uint state = get_global_id(0) * 747796405u + 1, count = 0;
  for (int r = 0; r < rounds; r++) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    float x = (state & 65535) / 65536.0f, y = (state >> 16) / 65536.0f;
    count += x * x + y * y < 1.0f;
  }
  hits[get_global_id(0)] = count;
}
