// A trace allocates only the start of a large buffer. What lies past that is still its own, even
// where a helper hides which buffer it is.
// RUN: kernlint confirm %s --all --device pocl --global 16777216 --local 256 --select correctness \
// RUN:   --buffer in=16777216 --buffer out=16777216 --buffer more=16777216 | FileCheck %s
// CHECK: 0 errors, 0 warnings
void copy(global float *to, global const float *from) { to[get_global_id(0)] = from[get_global_id(0)]; }
kernel void k(global const float *const in, global float *out, global float *more) {
  copy(out, in);
  copy(more, in);
}
