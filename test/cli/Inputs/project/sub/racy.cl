kernel void racy(global int *total) {
  *total += 1 + get_local_id(0); /* é */
}
