// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// The same, from an array of sixteen.
kernel void pick_of16(global const float *in, global float *out) {
  int i = get_global_id(0);
  float v = in[i], choices[16];
  for (int k = 0; k < 16; k++)
    choices[k] = v * (k + 2);
  out[i] = choices[i & 15];
}
