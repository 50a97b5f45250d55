// args: --global 16777216 --local 256 --arg shift=5
// buffers: data=16777216
// A trip count that five bits of the id choose.
kernel void uneven_trips(global float *data, int shift) {
  int i = get_global_id(0), level = i >> shift & 31;
  float v = data[i];
  for (int k = 0; k < level * level; k++)
    v = fma(v * v, 0.5f, 0.25f);
  data[i] = v;
}
