// No driver can link this, so that a run has a problem to tell of.
int elsewhere(int);
kernel void unlinked(global int *out) {
  out[get_global_id(0)] = elsewhere(1);
}
