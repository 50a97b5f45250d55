// host.py defines GROUP and RADIUS. These kernels have faults on purpose: see docs/start.md.
kernel void smooth(global const float *in, global float *out, int count) {
  local float tile[GROUP + 2 * RADIUS];
  int lid = get_local_id(0), first = get_group_id(0) * GROUP - RADIUS;
  for (int i = lid; i < GROUP + 2 * RADIUS; i += GROUP)
    tile[i] = in[clamp(first + i, 0, count - 1)];
  float sum = 0;
  for (int i = 0; i <= 2 * RADIUS; ++i)
    sum += tile[lid + i];
  out[get_global_id(0)] = sum / (2 * RADIUS + 1);
}

kernel void thin(global const float *in, global float *out, int step) {
  int i = get_global_id(0);
  out[i] = in[i * step];
}
