// What Debian's PoCL lacks, a trace stands in for. Each kernel stores at a stride that only the
// right values give: 8 floats, which is a sector for each work-item.
// RUN: kernlint confirm %s --all --device pocl --target nvidia-h100 -cl-std=CL2.0 --sub-group 16 \
// RUN:   --global 64 --local 64 --buffer out=4096 --fail-on never | FileCheck %s --implicit-check-not=problem
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define STORE(EIGHT) out[get_global_id(0) * ((EIGHT) == 8 ? 8 : 1)] = 1

typedef struct { half scale; uchar bits[2]; } Block;

// CHECK-LABEL: kernel 'halves'
// CHECK: blocks[lid].scale global store 4 (2) 4 (2)
// CHECK: STORE({{.*}} global store {{.*}} 32 (4){{$}}
kernel void halves(global float *out, global Block *blocks, global half *row, half one) {
  int lid = get_local_id(0);
  blocks[lid].scale = 2049.0f; // It rounds to 2048.
  vstore4((half4)(1.0h, 2, one, 0.5f) * 2, lid, row);
  half4 v = vload4(lid, row);
  v.xy += convert_half2((int2)(1, -1));
  v = select(v, fmax(v, 7.0h), isless(v, (half4)(2)));
  half rounded = blocks[lid].scale - 2047;
  STORE(v.w + rounded + vload_half(4 * lid, row) - as_half((ushort)0x4000) + (sizeof v - 8));
}

// CHECK-LABEL: kernel 'sub_groups'
// CHECK: STORE({{.*}} global store {{.*}} 32 (4){{$}}
kernel void sub_groups(global float *out) {
  int lane = get_sub_group_local_id(), first = get_sub_group_id() * get_sub_group_size();
  int sum = sub_group_reduce_add(lane) - sub_group_scan_exclusive_add(1) + lane;
  int leader = sub_group_broadcast((int)get_local_id(0), 3) - first;
  STORE(sum - 120 + leader + get_num_sub_groups() + sub_group_any(lane == 5) * sub_group_reduce_min(lane + 1.0h));
}

// CHECK-LABEL: kernel 'collects'
// CHECK: STORE({{.*}} global store {{.*}} 32 (4){{$}}
kernel void collects(global float *out) {
  STORE(work_group_reduce_max((int)get_local_id(0)) - work_group_broadcast((int)get_local_id(0), 55));
}

// Sums that steer nothing need no exchange, so sub-groups may leave early.
// CHECK-LABEL: kernel 'leaves'
// CHECK: out[8 * get_global_id(0)] global store 16 (2) 16 (2)
kernel void leaves(global float *out) {
  if (get_sub_group_id() % 2)
    return;
  out[8 * get_global_id(0)] = sub_group_reduce_add((float)get_local_id(0));
}

// CHECK-LABEL: kernel 'on_a_buffer'
// CHECK: bits[2 * get_global_id(0)] global load 8 (4) 8 (4)
kernel void on_a_buffer(global float *out, read_only image1d_buffer_t in, global uint *bits) {
  float own = as_float(bits[2 * get_global_id(0)]);
  out[get_global_id(0)] = own + read_imageh(in, 100000 * (int)get_global_id(0)).x;
}
