kernel void guessed(global int *out) {
  out[get_global_id(0)] = UNKNOWN + elsewhere(1);
}
