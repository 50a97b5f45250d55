// args: --global 4194304 --local 256 --arg n=256
// buffers: bodies=4194304 weights=256 out=4194304
// The same, read in the loop.
typedef struct {
  float x, rest[7];
} Body;
kernel void field_in_loop(global const Body *bodies, global const float *weights, global float *out,
                          int n) {
  int i = get_global_id(0);
  float sum = 0.0f;
  for (int k = 0; k < n; k++)
    sum = sum * bodies[i].x + weights[k];
  out[i] = sum;
}
