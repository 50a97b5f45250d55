// RUN: %verify --select register-spill,private-array --target nvidia-h100 --global 1048576 --arg n=1024 %s
// RUN: %verify --select register-spill,private-array --target amd-rdna --global 1048576 --arg n=1024 \
// RUN:   --kernel many --kernel few_enough --kernel in_large_groups %s
#define UNROLLED _Pragma("unroll")
#define SUMS(COUNT) \
  int id = get_global_id(0); \
  float even[COUNT / 2] = {0}, odd[COUNT / 2] = {0}; \
  for (int k = 0; k < n; ++k) { \
    float x = in[k * 1048576 + id]; \
    UNROLLED for (int i = 0; i < COUNT / 2; ++i) { \
      even[i] = even[i] * x + i; \
      odd[i] = odd[i] * x - i; \
    } \
  } \
  UNROLLED for (int i = 0; i < COUNT / 2; ++i) out[i * 1048576 + id] = even[i] * odd[i]
#define ARGUMENTS global const float *in, global float *out, int n

kernel void many(ARGUMENTS) { SUMS(400); } // warning: register-spill
kernel void few_enough(ARGUMENTS) { SUMS(160); }
// The values of one phase are dead before those of the next are made.
kernel void one_after_another(ARGUMENTS) {
  { SUMS(160); }
  { SUMS(160); }
}
kernel __attribute__((reqd_work_group_size(1024, 1, 1)))
void in_large_groups(ARGUMENTS) { SUMS(200); } // warning: register-spill: smaller groups
