// What follows the prelude, in place of the features that a device lacks. Jobs.h says when.

// Sub-groups are runs of KL_WIDTH work-items. KL_SHARING is as `Sharing` in Jobs.h.
#ifdef KL_SHARING
#define KL_ON_DEVICE 0
#define KL_IN_LOCAL 1
uint __kl_place(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}
#if KL_SHARING != KL_ON_DEVICE
#undef get_sub_group_id
#undef get_sub_group_local_id
#undef get_sub_group_size
#undef get_max_sub_group_size
#undef get_num_sub_groups
#undef get_enqueued_num_sub_groups
#undef sub_group_barrier
#define get_sub_group_id() (__kl_place() / KL_WIDTH)
#define get_sub_group_local_id() (__kl_place() % KL_WIDTH)
#define get_sub_group_size() min((uint)KL_WIDTH, KL_ITEMS - get_sub_group_id() * KL_WIDTH)
#define get_max_sub_group_size() ((uint)KL_WIDTH)
#define get_num_sub_groups() ((uint)(KL_ITEMS + KL_WIDTH - 1) / KL_WIDTH)
#define get_enqueued_num_sub_groups get_num_sub_groups
#if KL_SHARING == KL_IN_LOCAL
#define sub_group_barrier(...) __kl_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define sub_group_barrier(...) ((void)0)
#endif
#endif
#ifndef CLK_SUB_GROUP_SHUFFLE_WIDTH_WAVE_SIZE_QCOM
#define CLK_SUB_GROUP_SHUFFLE_WIDTH_WAVE_SIZE_QCOM 0
#define CLK_SUB_GROUP_SHUFFLE_WIDTH_W4_QCOM 4
#define CLK_SUB_GROUP_SHUFFLE_WIDTH_W8_QCOM 8
#endif

// The body of a collective among runs of WIDTH work-items. RESULT sets `r` from KL_OF(lane).
#define KL_OF(LANE) (waits ? all[(LANE) % size] : own)
#define KL_EXCHANGE(TYPE, WAITS, WIDTH, OWN, RESULT)                                               \
  const bool waits = WAITS;                                                                        \
  uint lane = __kl_place() % WIDTH, first = __kl_place() - lane;                                   \
  uint size = min((uint)WIDTH, KL_ITEMS - first);                                                  \
  local TYPE *all = (local TYPE *)s->shared + first;                                               \
  TYPE own = OWN, r = own;                                                                         \
  if (WAITS) {                                                                                     \
    all[lane] = own;                                                                               \
    __kl_barrier(CLK_LOCAL_MEM_FENCE);                                                             \
  }                                                                                                \
  RESULT;                                                                                          \
  if (WAITS)                                                                                       \
    __kl_barrier(CLK_LOCAL_MEM_FENCE);                                                             \
  return r;

// Four products of bytes, each signed or not.
long __kl_dot(uint a, int a_signed, uint b, int b_signed) {
  long sum = 0;
  for (int shift = 0; shift < 32; shift += 8)
    sum += (a_signed ? (char)(a >> shift) : (uchar)(a >> shift)) *
           (b_signed ? (char)(b >> shift) : (uchar)(b >> shift));
  return sum;
}
#endif

#ifdef KL_SET_WIDTH
#define KL_KERNEL __attribute__((intel_reqd_sub_group_size(KL_WIDTH)))
#else
#define KL_KERNEL
#endif

// Clang has half arithmetic under another name. Built-in functions get floats or bits instead.
#ifdef KL_HALVES
typedef half __kl_stored_half;
#if defined(KL_NO_HALF) && __clang_major__ >= 15
#define KL_HALF(N) typedef _Float16 __kl_half##N __attribute__((ext_vector_type(N)));
KL_HALF(2) KL_HALF(3) KL_HALF(4) KL_HALF(8) KL_HALF(16)
#define half _Float16
#define half2 __kl_half2
#define half3 __kl_half3
#define half4 __kl_half4
#define half8 __kl_half8
#define half16 __kl_half16
#undef HALF_MAX
#undef HALF_MIN
#undef HALF_EPSILON
#define HALF_MAX ((half)0x1.ffcp15f)
#define HALF_MIN ((half)0x1p-14f)
#define HALF_EPSILON ((half)0x1p-10f)
#endif
#endif
