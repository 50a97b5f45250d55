// RUN: %verify --select slow-arithmetic --target nvidia-h100 --global 4194304 --local 256 --arg n=256 %s
#define REPEAT(Step) \
  float x = data[get_global_id(0)]; \
  for (int k = 0; k < n; ++k) x = Step; \
  data[get_global_id(0)] = x

kernel void cube(global float *data, int n) { REPEAT(pow(x, 3.0f)); } // warning: slow-arithmetic: small constant
kernel void any_power(global float *data, int n) { REPEAT(pow(x, 2.2f)); } // note: slow-arithmetic: native_powr
kernel void native_power(global float *data, int n) { REPEAT(native_powr(x, 2.2f)); }
kernel void same_divisor(global float *data, int n, float by) { REPEAT(x / by + 1); } // warning: slow-arithmetic: reciprocal
kernel void moving_divisor(global float *data, int n) { REPEAT(3 / x + 1); }

kernel void remainder_by_argument(global uint *data, int n, uint by) {
  uint x = data[get_global_id(0)];
  for (int k = 0; k < n; ++k)
    x = (x ^ k) % by; // warning: slow-arithmetic: known only at run time
  data[get_global_id(0)] = x;
}
kernel void remainder_by_constant(global uint *data, int n) {
  uint x = data[get_global_id(0)];
  for (int k = 0; k < n; ++k)
    x = (x ^ k) % 1009;
  data[get_global_id(0)] = x;
}
kernel void remainder_by_data(global uint *data, int n) {
  uint x = 1, by = data[get_global_id(0)];
  for (int k = 0; k < n; ++k)
    x = (x ^ k) % by;
  data[get_global_id(0)] = x;
}
kernel void hidden_by_memory(global const float4 *in, global float4 *out, int width) {
  int id = get_global_id(0);
  out[id] = in[id] * (id / width);
}
