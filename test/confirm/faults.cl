// Each fault costs one kernel's verdicts, and leaves nothing behind.
// RUN: rm -rf %t && mkdir %t
// RUN: env TMPDIR=%t %exits(1) kernlint confirm --device pocl --timeout 3 -cl-std=CL2.0 --local 64 %s | FileCheck %s
// RUN: rmdir %t
#define RACE *total += get_global_id(0)
void elsewhere(void);
void through(int *anywhere) { *anywhere = 0; }

// CHECK: inconclusive: the driver could not build it: {{.*}}elsewhere
kernel void does_not_link(global int *total) { RACE; elsewhere(); }
// CHECK: inconclusive: it uses sub-groups, which {{.*}} lacks, {{.*}}; PoCL 7.1 would do
kernel void votes(global int *total) { *total += sub_group_ballot(get_local_id(0) & 1).x + get_global_id(0); }
// CHECK: inconclusive: its sub-groups may take different paths{{.*}}; a GPU with sub-groups would do
kernel void sub_groups_apart(global int *total, global int *out) {
  RACE;
  if (get_sub_group_id() == 0)
    out[get_global_id(0) + 64 * sub_group_broadcast((int)get_local_id(0), 0)] = 1;
}
// CHECK: inconclusive: it uses generic pointers
kernel void generics(global int *total, global int *own) { RACE; through(own + get_global_id(0)); }
// CHECK: inconclusive: the run crashed
kernel void crashes(global int *total) { RACE; __builtin_trap(); }
// CHECK: inconclusive: it was still running after 3 s
kernel void hangs(global int *total, volatile global float *spin) {
  RACE;
again:
  if (spin[get_global_id(0)] < 9) goto again;
}
// CHECK: inconclusive: the device has too little local memory
kernel void hoards(global int *total) {
  local int hoard[1 << 24];
  hoard[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  RACE + hoard[0];
}
// CHECK: confirmed:
kernel void strays(global int *total, global int *data, local int *near) {
  int few[2] = {0, 0};
  RACE;
  long far = get_global_id(0) * 100000000L + data[0];
  few[far] = near[far] = data[-far];
  data[far + 1] = few[1];
}

// RUN: mkdir %t && env OCL_ICD_VENDORS=%t %exits(2) kernlint confirm %s -cl-std=CL2.0 --kernel crashes 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: inconclusive: there is no OpenCL platform
// NONE: kernlint: there is no OpenCL platform

// RUN: %exits(1) kernlint confirm %s -cl-std=CL2.0 --device oclgrind --kernel halves | FileCheck %s --check-prefix=HALF
// HALF: inconclusive: it uses half arithmetic, which {{.*}} lacks; PoCL would do
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void halves(global half *total) { RACE; }

// RUN: %exits(2) kernlint confirm %s --device abacus 2>&1 | FileCheck %s --check-prefix=WHICH
// WHICH: there is no device 'abacus'

// RUN: %exits(1) kernlint confirm %s -cl-std=CL2.0 --device oclgrind --kernel paints --global 8192,8192 | FileCheck %s --check-prefix=SMALL
// SMALL: inconclusive: the device has too little memory for a buffer of 1 GiB
kernel void paints(global int *total, write_only image2d_t out) { RACE; write_imagef(out, (int2)0, 0.0f); }
