// One kernel through each stage. A race, so that the finders have something to return.
// DEFINE: %{dump} = not kernlint %s --target nvidia-h100 --global 1048576 --local 64 -o %t --dump
// RUN: %{dump} ir 2>&1 | FileCheck %s --check-prefix IR
// RUN: %{dump} structure 2>&1 | FileCheck %s --check-prefix STRUCTURE
// RUN: %{dump} bytecode 2>&1 | FileCheck %s --check-prefix CODE --implicit-check-not sqrt
// RUN: %{dump} scenario 2>&1 | FileCheck %s --check-prefix SCENARIO
// RUN: %{dump} workload 2>&1 | FileCheck %s --check-prefix WORK
// RUN: %{dump} defects 2>&1 | FileCheck %s --check-prefix DEFECTS
// RUN: %{dump} estimate 2>&1 | FileCheck %s --check-prefix TIME
// RUN: %{dump} nothing 2>&1 | FileCheck %s --check-prefix USAGE
int mirror(int at) { return 63 - at; }

kernel void reverse(global const float *in, global float *out, int n) {
  local float tile[64];
  int gid = get_global_id(0), lid = get_local_id(0);
  // TIME: line [[@LINE+1]]: {{[6-9][0-9]}}%
  tile[lid] = sqrt(in[16 * gid]);
  if (gid < n)
    out[gid] = tile[mirror(lid)];
}

// IR: define {{.*}} @reverse
// IR-NOT: {{alloca|@mirror}}

// STRUCTURE: block 0: depth 0, under [], test uniform in item
// STRUCTURE: block 1: depth 0, under [0]
// STRUCTURE: access 0: block 0, global load of 4 bytes at in + 64 * gid
// STRUCTURE: access 2: block 1, local load of 4 bytes at tile + -4 * lid + 252

// CODE: query
// CODE: access.0
// CODE: #lt

// SCENARIO: 1048576 in groups of 64
// SCENARIO: n = 1048576

// WORK: block 1: 32768 warps, 1048576 items
// WORK: access 0: 32768 requests, 1048576 transactions, 131072 ideal

// DEFECTS: hazard: access 1 by (63, 0, 0), then 2 by (0, 0, 0), at byte 252

// USAGE: 'nothing' is not one of ir, structure
