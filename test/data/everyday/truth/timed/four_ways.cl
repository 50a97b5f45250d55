// args: --global 16777216 --local 256 --arg shift=5 --arg steps=32
// buffers: data=16777216
// Four kinds of work, chosen by two bits of the id.
kernel void four_ways(global float *data, int shift, int steps) {
  int i = get_global_id(0);
  float v = data[i];
  switch (i >> shift & 3) {
  case 0:
    for (int k = 0; k < steps; k++)
      v = sin(v) + 0.5f;
    break;
  case 1:
    for (int k = 0; k < steps; k++)
      v = exp(-v);
    break;
  case 2:
    for (int k = 0; k < steps; k++)
      v = log(v + 2.0f);
    break;
  default:
    for (int k = 0; k < steps; k++)
      v = sqrt(v + 1.0f);
  }
  data[i] = v;
}
