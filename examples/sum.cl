// Three ways to sum `count` floats.
kernel void by_one_item(global const float *in, global float *out, int count) {
  float a = 0.0f, b = 0.0f, c = 0.0f, d = 0.0f;
  for (int i = 0; i + 3 < count; i += 4) {
    a += in[i];
    b += in[i + 1];
    c += in[i + 2];
    d += in[i + 3];
  }
  *out = a + b + c + d;
}

kernel void by_one_warp(global const float *in, global float *out, int count) {
  float sum = 0.0f;
  for (int i = get_local_id(0); i < count; i += 32)
    sum += in[i];
  out[get_local_id(0)] = sum;
}

kernel void by_tree(global const float *in, global float *out, local float *part, int count) {
  int lid = get_local_id(0);
  float sum = 0.0f;
  for (int i = get_global_id(0); i < count; i += get_global_size(0))
    sum += in[i];
  part[lid] = sum;
  for (int reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < reach)
      part[lid] += part[lid + reach];
  }
  if (lid == 0)
    out[get_group_id(0)] = part[0];
}
