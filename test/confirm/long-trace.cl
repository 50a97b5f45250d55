// Data makes this loop far longer than was foreseen, and the trace still holds every trip.
// RUN: python3 -c "open(r'%t', 'wb').write((400).to_bytes(4, 'little') * 256)"
// RUN: kernlint confirm --all --global 256 --local 256 --buffer trips=@%t --format json %s | FileCheck %s
kernel void k(global const int *trips, global float *out) {
  for (int i = trips[get_global_id(0)]; i > 0; --i)
    out[get_global_id(0)] = i;
}
// CHECK: "text": "out[get_global_id(0)]"
// CHECK: "measured": {
// CHECK-NEXT: "requests": 3200,
