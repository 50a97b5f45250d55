// RUN: %verify --select correctness --global 1024 --local 64 --offset 1024 --arg n=2000 %s
kernel void loads_before_the_guard(global const float *in, global float *out, int n) {
  const int i = get_global_id(0);
  const float here = in[i + 2]; // warning: global-out-of-bounds: only once it has loaded
  if (i < n - 2)
    out[i + 1] = here;
}
kernel void loads_behind_the_guard(global const float *in, global float *out, int n) {
  const int i = get_global_id(0);
  if (i < n - 2)
    out[i + 1] = in[i + 2];
}
