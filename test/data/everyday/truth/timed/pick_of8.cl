// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// The same, from an array of eight.
kernel void pick_of8(global const float *in, global float *out) {
  int i = get_global_id(0);
  float v = in[i], choices[8];
  for (int k = 0; k < 8; k++)
    choices[k] = v * (k + 2);
  out[i] = choices[i & 7];
}
