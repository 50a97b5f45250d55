// RUN: kernlint -D FIRST -DSECOND=2 -DGONE -U GONE -I %S/Inputs -cl-std=CL1.1 -DVERSION=110 %s
// RUN: kernlint %s -cl-mad-enable -cl-nv-verbose -DVERSION=120 \
// RUN:   --build-options "-D FIRST -D 'SECOND=1 + 1' -I%S/Inputs"
// RUN: kernlint -DFIRST -DSECOND=2 -I%S/Inputs -cl-std=CL2.0 -DVERSION=200 %s
// RUN: kernlint -DFIRST -DSECOND=2 -I%S/Inputs -cl-std=CL3.0 -DVERSION=300 %s
// RUN: %exits(2) kernlint --no-recover -DSECOND=2 -I%S/Inputs -DVERSION=120 %s
#include <project/helpers.cl>
#if !defined(FIRST) || SECOND != 2 || defined(GONE) || __OPENCL_C_VERSION__ != VERSION
#error an option was lost
#endif
kernel void k(global float *data) { data[get_global_id(0)] = helper(1); }
