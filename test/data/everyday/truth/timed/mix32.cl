// args: --global 16777216 --local 256 --arg rounds=64
// buffers: out=16777216
// Rounds of additions, rotations and exclusive ors.
kernel void mix32(global uint *out, int rounds) {
  uint a = get_global_id(0), b = 1, c = 2, d = 3;
  for (int r = 0; r < rounds; r++) {
    a += b;
    d = rotate(d ^ a, 16u);
    c += d;
    b = rotate(b ^ c, 12u);
    a += b;
    d = rotate(d ^ a, 8u);
    c += d;
    b = rotate(b ^ c, 7u);
  }
  out[get_global_id(0)] = a ^ b ^ c ^ d;
}
