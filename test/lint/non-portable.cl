// RUN: %verify --select portability --target intel-gen7.5 -cl-std=CL2.0 %s
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void literal(global float *a) { a[get_global_id(0)] *= 0.1; } // error: non-portable: OpenCL C 2.0
kernel void stored_halves(global half *a) { vstore_half(1.0f, get_global_id(0), a); }
float precise(float x) { return (double)x * x; } // error: non-portable: cl_khr_fp64
kernel void through_helper(global float *a) { a[get_global_id(0)] = precise(2); }
kernel void halves(global half *a) { a[get_global_id(0)] += 1; } // error: non-portable: half
kernel void collects(global int *a) {
  a[get_global_id(0)] = work_group_reduce_add(1); // error: non-portable: collectives
#ifdef cl_khr_subgroups
  a[get_global_id(0)] += get_sub_group_id();
#endif
}
