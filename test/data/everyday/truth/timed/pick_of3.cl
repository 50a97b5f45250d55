// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// The same, from an array of three.
kernel void pick_of3(global const float *in, global float *out) {
  int i = get_global_id(0);
  float v = in[i], choices[3] = {v + 1.0f, v * v, -v};
  out[i] = choices[i % 3];
}
