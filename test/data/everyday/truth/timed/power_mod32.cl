// args: --global 16777216 --local 256 --arg rounds=64 --arg m=65521
// buffers: out=16777216
// Repeated 32-bit remainders.
kernel void power_mod32(global uint *out, int rounds, uint m) {
  uint z = get_global_id(0);
  for (int r = 0; r < rounds; r++)
    z = (z * z + 1) % m;
  out[get_global_id(0)] = z;
}
