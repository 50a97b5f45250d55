// RUN: %verify --select correctness --global 256 --local 64 --buffer a=100 %s
kernel void lax_guard(global const float *a, global float *out) {
  const uint g = get_global_id(0);
  if (g <= 100)
    out[g] = a[g]; // error: global-out-of-bounds
}
kernel void tight_guard(global const float *a, global float *out) {
  const uint g = get_global_id(0);
  if (g < 100)
    out[g] = a[g];
}
kernel void ring(global uint *out) {
  const uint g = get_global_id(0);
  out[g % 200] = g; // error: write-race
}
kernel void rotation(global uint *out) {
  const uint g = get_global_id(0);
  out[(g + 7) % 256] = g;
}
