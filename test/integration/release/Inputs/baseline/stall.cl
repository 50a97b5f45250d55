// kernlint: --global 4096 --local 64
kernel void stall(void) {
  if (get_local_id(0) < 16)
    barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) < 8)
    barrier(CLK_LOCAL_MEM_FENCE);
}
