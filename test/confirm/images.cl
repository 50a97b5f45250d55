// RUN: kernlint confirm --all --device pocl --format json %s | FileCheck %s
// CHECK: "measured"
// CHECK: "in[1024x1024 pixels]"
// CHECK: "traced_groups": 32
// CHECK-NOT: problem
kernel void k(read_only image2d_t in, write_only image2d_t out, sampler_t how, global uint *seen) {
  const sampler_t raw = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  uint4 far = read_imageui(in, raw, at * 100000) + read_imageui(in, how, at);
  write_imagef(out, at - 100000, convert_float4(far));
  seen[at.y * 1024 + at.x] = far.x;
}
