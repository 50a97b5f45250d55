// args: --global 16777216 --local 256 --arg rounds=64 --arg m=2147483647
// buffers: out=16777216
// Repeated 64-bit remainders.
kernel void power_mod64(global ulong *out, int rounds, ulong m) {
  ulong z = get_global_id(0);
  for (int r = 0; r < rounds; r++)
    z = (z * z + 1) % m;
  out[get_global_id(0)] = z;
}
