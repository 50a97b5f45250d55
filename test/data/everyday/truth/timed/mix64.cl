// args: --global 16777216 --local 256 --arg rounds=64
// buffers: out=16777216
// Rounds of a 64-bit hash.
kernel void mix64(global ulong *out, int rounds) {
  ulong z = get_global_id(0);
  for (int r = 0; r < rounds; r++) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9UL;
    z = (z ^ z >> 27) * 0x94d049bb133111ebUL + r;
  }
  out[get_global_id(0)] = z;
}
