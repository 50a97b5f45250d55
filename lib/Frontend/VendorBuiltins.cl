// Built-in functions of vendors' extensions, which Clang does not declare by itself.
#define KL_PURE __attribute__((overloadable, const))
#define KL_SHARED __attribute__((overloadable, convergent))
#define KL_WIDTHS(DO) DO() DO(2) DO(3) DO(4) DO(8) DO(16)

#define KL_THREE(NAME, TYPE) TYPE KL_PURE NAME(TYPE, TYPE, TYPE);
#define KL_ORDERED(TYPE) KL_THREE(amd_min3, TYPE) KL_THREE(amd_max3, TYPE) KL_THREE(amd_median3, TYPE)
#define KL_AMD(N)                                                                                  \
  KL_THREE(amd_bitalign, uint##N) KL_THREE(amd_bytealign, uint##N) KL_THREE(amd_lerp, uint##N)     \
  KL_THREE(amd_sad, uint##N) KL_THREE(amd_sadhi, uint##N) KL_THREE(amd_msad, uint##N)              \
  KL_THREE(amd_sadd, uint##N) KL_THREE(amd_sadw, uint##N) KL_THREE(amd_bfe, uint##N)               \
  KL_ORDERED(uint##N) KL_ORDERED(int##N) KL_ORDERED(float##N)                                      \
  int##N KL_PURE amd_bfe(int##N, uint##N, uint##N);                                                \
  uint##N KL_PURE amd_bfm(uint##N, uint##N);                                                       \
  ulong##N KL_PURE amd_qsad(ulong##N, uint##N, ulong##N);                                          \
  ulong##N KL_PURE amd_mqsad(ulong##N, uint##N, ulong##N);                                         \
  float##N KL_PURE amd_unpack0(uint##N), KL_PURE amd_unpack1(uint##N);                             \
  float##N KL_PURE amd_unpack2(uint##N), KL_PURE amd_unpack3(uint##N);
KL_WIDTHS(KL_AMD)
uint KL_PURE amd_pack(float4);
uint KL_PURE amd_sad4(uint4, uint4, uint);

#define KL_DOT(RESULT, TYPE)                                                                       \
  RESULT KL_PURE arm_dot(TYPE, TYPE);                                                              \
  RESULT KL_PURE arm_dot_acc(TYPE, TYPE, RESULT), KL_PURE arm_dot_acc_sat(TYPE, TYPE, RESULT);
KL_DOT(uint, uchar4) KL_DOT(int, char4) KL_DOT(uint, ushort2) KL_DOT(int, short2)
int KL_PURE qcom_udot8_acc(uint, uint, int), KL_PURE qcom_dot8_acc(uint, uint, int);

#define KL_SHUFFLES(TYPE)                                                                          \
  TYPE KL_SHARED intel_sub_group_shuffle(TYPE, uint);                                              \
  TYPE KL_SHARED intel_sub_group_shuffle_xor(TYPE, uint);                                          \
  TYPE KL_SHARED intel_sub_group_shuffle_up(TYPE, TYPE, uint);                                     \
  TYPE KL_SHARED intel_sub_group_shuffle_down(TYPE, TYPE, uint);                                   \
  TYPE KL_SHARED sub_group_qcom_shuffle(TYPE, uint, uint, TYPE);
#define KL_LANES(N)                                                                                \
  KL_SHUFFLES(float##N) KL_SHUFFLES(int##N) KL_SHUFFLES(uint##N) KL_SHUFFLES(short##N)             \
  KL_SHUFFLES(ushort##N) KL_SHUFFLES(char##N) KL_SHUFFLES(uchar##N)
KL_WIDTHS(KL_LANES)
KL_SHUFFLES(long) KL_SHUFFLES(ulong)
#ifdef cl_khr_fp64
KL_SHUFFLES(double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
KL_SHUFFLES(half)
#endif
#define qcom_sub_group_shuffle_up sub_group_qcom_shuffle
#define qcom_sub_group_shuffle_down sub_group_qcom_shuffle
#define qcom_sub_group_shuffle_xor sub_group_qcom_shuffle
#define qcom_sub_group_rotate_up sub_group_qcom_shuffle
#define qcom_sub_group_rotate_down sub_group_qcom_shuffle
#define CLK_SUB_GROUP_SHUFFLE_WIDTH_WAVE_SIZE_QCOM 0
#define CLK_SUB_GROUP_SHUFFLE_WIDTH_W4_QCOM 4
#define CLK_SUB_GROUP_SHUFFLE_WIDTH_W8_QCOM 8

#define KL_BLOCK(SUFFIX, TYPE, N)                                                                  \
  TYPE##N KL_SHARED intel_sub_group_block_read##SUFFIX##N(const __global TYPE *);                  \
  TYPE##N KL_SHARED intel_sub_group_block_read##SUFFIX##N(const __local TYPE *);                   \
  TYPE##N KL_SHARED intel_sub_group_block_read##SUFFIX##N(__read_only image2d_t, int2);            \
  void KL_SHARED intel_sub_group_block_write##SUFFIX##N(__global TYPE *, TYPE##N);                 \
  void KL_SHARED intel_sub_group_block_write##SUFFIX##N(__local TYPE *, TYPE##N);                  \
  void KL_SHARED intel_sub_group_block_write##SUFFIX##N(__write_only image2d_t, int2, TYPE##N);
#define KL_BLOCKS(N)                                                                               \
  KL_BLOCK(, uint, N) KL_BLOCK(_ui, uint, N) KL_BLOCK(_us, ushort, N) KL_BLOCK(_uc, uchar, N)      \
  KL_BLOCK(_ul, ulong, N)
KL_WIDTHS(KL_BLOCKS)

// cl_intel_subgroups brings the sub-group functions to OpenCL C 1.2 as well.
#if __OPENCL_C_VERSION__ < 200 && !defined(__OPENCL_CPP_VERSION__)
uint KL_SHARED get_sub_group_size(void), KL_SHARED get_max_sub_group_size(void);
uint KL_SHARED get_sub_group_id(void), KL_SHARED get_sub_group_local_id(void);
uint KL_SHARED get_num_sub_groups(void);
void KL_SHARED sub_group_barrier(cl_mem_fence_flags);
int KL_SHARED sub_group_all(int), KL_SHARED sub_group_any(int);
#define KL_FOLD(TYPE, HOW)                                                                         \
  TYPE KL_SHARED sub_group_reduce_##HOW(TYPE), KL_SHARED sub_group_scan_inclusive_##HOW(TYPE);     \
  TYPE KL_SHARED sub_group_scan_exclusive_##HOW(TYPE);
#define KL_FOLDS(TYPE)                                                                             \
  KL_FOLD(TYPE, add) KL_FOLD(TYPE, min) KL_FOLD(TYPE, max)                                         \
  TYPE KL_SHARED sub_group_broadcast(TYPE, uint);
KL_FOLDS(int) KL_FOLDS(uint) KL_FOLDS(long) KL_FOLDS(ulong) KL_FOLDS(float)
#endif

// cl_qcom_extra_vector_types. Clang has no names for components past the sixteenth, so these are
// unions: their halves and components can be used, and a scalar can be cast to one.
#ifdef KL_WIDE_VECTORS
#define KL_WIDE(TYPE)                                                                              \
  typedef union {                                                                                  \
    struct { TYPE##16 lo, hi; };                                                                   \
    struct {                                                                                       \
      TYPE s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, sa, sb, sc, sd, se, sf;                         \
      TYPE sg, sh, si, sj, sk, sl, sm, sn, so, sp, sq, sr, ss, st, su, sv;                         \
    };                                                                                             \
    int from_int;                                                                                  \
    float from_float;                                                                              \
  } TYPE##32;
KL_WIDE(char) KL_WIDE(uchar) KL_WIDE(short) KL_WIDE(ushort) KL_WIDE(int) KL_WIDE(uint) KL_WIDE(float)
#ifdef cl_khr_fp16
KL_WIDE(half)
#endif
#endif
