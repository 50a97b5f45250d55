#ifdef FROM_OPTIONS
#error the options of another file were used
#endif
kernel void stall(void) {
  if (get_local_id(0) < 16)
    barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void clash(global int *out) {
  out[get_group_id(0)] = get_local_id(0);
}
kernel void halve(global float *data) {
  data[get_global_id(1) * get_global_size(0) + get_global_id(0)] *= 0.3;
}
