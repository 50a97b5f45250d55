// Lanes that made different numbers of trips are one warp again afterwards.
// RUN: kernlint confirm --all --device oclgrind --global 32 --local 32 --fail-on never %s | FileCheck %s
kernel void by_goto(global int *out) {
  uint trip = 0;
again:
  if (++trip < get_local_id(0) % 4)
    goto again;
  // CHECK: out[get_global_id(0)] global store 4 (4) 4 (4)
  out[get_global_id(0)] = trip;
}
kernel void by_case(global int *rows) {
  for (int row = 0; row < 2; row++) {
    uint trip = 0;
    switch (1) {
      do {
        ++trip;
      case 1:
        if (trip == 0)
          // CHECK: rows[row * 32 + get_local_id(0)] global store 4 (4) 4 (4)
          rows[row * 32 + get_local_id(0)] = 1;
      } while (trip < get_local_id(0) % 4);
    }
  }
}
