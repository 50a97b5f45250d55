// Ctrl-C keeps what is known, and ends the runner.
// RUN: %exits(2) python3 %S/Inputs/interrupt.py kernlint confirm --device pocl --timeout 600 %s 2>&1 | FileCheck %s
// CHECK: warning: several work-items update
// CHECK: inconclusive: the run was interrupted
// CHECK: kernlint: interrupted, so the results are incomplete
// CHECK: the runner is gone
kernel void hangs(global int *total, volatile global float *spin) {
  *total += get_global_id(0);
again:
  if (spin[get_global_id(0)] < 9) goto again;
}
