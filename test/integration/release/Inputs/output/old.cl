// kernlint: --global 4096 --local 64
kernel void old(void) {
}
// kernlint: --global 4096 --local 64
kernel void accepted(void) {
  if (get_local_id(0) < 16)
    barrier(CLK_LOCAL_MEM_FENCE);
}
