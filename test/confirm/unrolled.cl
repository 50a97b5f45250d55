// With so many accesses a trace has room for each only once, which is enough for a verdict.
// RUN: not kernlint confirm --target nvidia-h100 --notes --timeout 100 %s \
// RUN:   --global 2048 --local 1024 | FileCheck %s
#define TIMES_5(x) x x x x x
kernel void k(global const float *in, global float *out) {
  const int id = get_global_id(0);
  float sum = in[id * 32];
  for (int i = 0; i < 4; ++i) {
    int at = id + i;
    TIMES_5(TIMES_5(TIMES_5(TIMES_5(sum += in[at++];))))
  }
  out[id] = sum;
}
// CHECK: [low-occupancy]
// CHECK: inconclusive: the trace had room for each access only once
// CHECK: [uncoalesced-access]
// CHECK: {{^ *}}confirmed
