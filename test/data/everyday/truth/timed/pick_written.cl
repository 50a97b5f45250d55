// args: --global 67108864 --local 256
// buffers: in=67108864 out=67108864
// The same, from an array of four that is also written by index.
kernel void pick_written(global const float *in, global float *out) {
  int i = get_global_id(0);
  float v = in[i], choices[4] = {v + 1.0f, v * v, -v, v};
  choices[i & 3] *= 3.0f;
  out[i] = choices[0] + choices[1] * choices[2] - choices[3];
}
