// RUN: %verify --select correctness %s
kernel void byte_counter(global int *out) {
  for (uchar i = 0; i < 256; ++i) // error: endless-loop
    out[get_global_id(0)] += i;
}
kernel void doubles_zero(global int *out) {
  for (int reach = 0; reach < 64; reach *= 2) // error: endless-loop
    out[get_global_id(0)] += reach;
}
kernel void forgets_to_step(global int *out, int count) {
  int i = 0;
  while (i < count) // warning: endless-loop
    out[get_global_id(0)] += 1;
}
kernel void step_is_an_argument(global int *out, int step) {
  for (int i = 0; i < 64; i += step)
    out[get_global_id(0)] += i;
}
kernel void retries(volatile global int *word) {
  int seen;
  do
    seen = *word;
  while (atomic_cmpxchg(word, seen, seen + 1) != seen);
}
kernel void converges(global float *data) {
  float x = data[get_global_id(0)];
  while (x > 1.0f)
    x *= 0.5f;
  data[get_global_id(0)] = x;
}
