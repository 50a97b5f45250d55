// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// Picks one of three values by the id, with no array.
kernel void pick_by_select(global const float *in, global float *out) {
  int i = get_global_id(0);
  float v = in[i];
  out[i] = i % 3 == 0 ? v + 1.0f : i % 3 == 1 ? v * v : -v;
}
