// args: --global 16777216 --local 256 --arg n=4
// buffers: data=67108864
// The same, in place.
kernel void scale_in_place(global float *data, int n) {
  for (int k = 0; k < n; k++)
    data[get_global_id(0) * n + k] *= 1.01f;
}
