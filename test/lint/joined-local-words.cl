// RUN: %verify --select bank-conflict --target nvidia-h100 --global 1048576 --local 128 %s
#define START                                                                                      \
  local float words[2048];                                                                         \
  int lid = get_local_id(0);                                                                       \
  for (int i = lid; i < 2048; i += 128)                                                            \
    words[i] = in[i];                                                                              \
  barrier(CLK_LOCAL_MEM_FENCE);                                                                    \
  float sum = 0

kernel void in_a_loop(global const float *in, global float *out) {
  START;
  for (int j = 0; j < 4; ++j)
    sum += words[4 * lid + j];
  out[get_global_id(0)] = sum;
}
kernel void written_out(global const float *in, global float *out) {
  START;
  out[get_global_id(0)] = words[2 * lid] + words[2 * lid + 1];
}
kernel void with_gaps(global const float *in, global float *out) {
  START;
  out[get_global_id(0)] = words[4 * lid] + words[4 * lid + 2]; // note: bank-conflict
}
kernel void unaligned(global const float *in, global float *out) {
  START;
  for (int j = 0; j < 4; ++j)
    sum += words[4 * lid + j + 1]; // note: bank-conflict
  out[get_global_id(0)] = sum;
}
kernel void conflicts_even_when_wide(global const float *in, global float *out) {
  START;
  for (int j = 0; j < 4; ++j)
    sum += words[16 * lid + j]; // note: bank-conflict
  out[get_global_id(0)] = sum;
}
