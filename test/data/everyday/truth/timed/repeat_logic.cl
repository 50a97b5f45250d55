// args: --global 8388608 --local 256 --arg steps=128
// buffers: in=8388608 out=8388608
// One operation, many times.
kernel void repeat_logic(global const uint *in, global uint *out, int steps) {
  uint v = in[get_global_id(0)];
  for (int k = 0; k < steps; k++)
    v = (v >> 3 ^ v) + (v << 5 | k);
  out[get_global_id(0)] = v;
}
