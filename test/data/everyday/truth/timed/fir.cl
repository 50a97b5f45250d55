// args: --global 33554432 --local 256 --arg n=64
// buffers: in=33554688 taps=256 out=33554432
// A filter with its taps in constant memory.
kernel void fir(global const float *in, constant float *taps, global float *out, int n) {
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum += taps[k] * in[get_global_id(0) + k];
  out[get_global_id(0)] = sum;
}
