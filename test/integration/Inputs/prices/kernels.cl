// Varied on purpose, so that a change to any term of the time model moves some estimate.

// kernlint: --global 4194304 --local 256
kernel void copy(global const float *in, global float *out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}

// kernlint: --global 2048,2048 --local 32,8
kernel void transpose(global const float *in, global float *out) {
  size_t x = get_global_id(0), y = get_global_id(1);
  out[x * 2048 + y] = in[y * 2048 + x];
}

// kernlint: --global 1048576 --local 256
kernel void iterate(global float *data) {
  float v = data[get_global_id(0)];
  for (int k = 0; k < 200; ++k)
    v = get_local_id(0) % 2 ? sin(v) * v + 1 : v * 0.3;
  data[get_global_id(0)] = v;
}

// kernlint: --global 1048576 --local 128
kernel void reduce(global const float *in, global float *out) {
  local float part[128 * 8];
  size_t l = get_local_id(0);
  part[l * 8] = in[get_global_id(0)];
  for (size_t step = 64; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < step)
      part[l * 8] += part[(l + step) * 8];
  }
  if (l == 0)
    out[get_group_id(0)] = part[0];
}

// kernlint: --global 1048576 --local 256
kernel void count(global const int *in, global int *total) {
  atomic_add(total + get_global_id(0) % 4, in[get_global_id(0)]);
}

// kernlint: --global 64 --local 64
kernel void chase(global const int *next, global int *out) {
  int at = get_global_id(0);
  for (int k = 0; k < 1000; ++k)
    at = next[at];
  out[get_global_id(0)] = at;
}

// kernlint: --global 1048576 --local 4
kernel void tiny_groups(global float *out) {
  out[get_global_id(0)] = 0;
}
