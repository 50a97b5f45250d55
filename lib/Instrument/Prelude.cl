// What an instrumented kernel calls. Jobs.h describes the plan and the log.
typedef struct {
  uint item;
  ushort probe, object, barriers, local_fences, global_fences, meetings;
  ulong context;
  long value;
} __kl_Record;

typedef struct {
  global const ulong *plan;
  global __kl_Record *log;
  global ulong16 *spare_global;
  local ulong16 *spare_local;
  constant ulong16 *spare_constant;
  private ulong16 *spare_private;
  uint item;
  local ulong16 *shared;
  ushort barriers, local_fences, global_fences, meetings;
  ulong group[3];
  ulong real[KL_PARAMETERS + 1];
  ulong start[KL_OBJECTS], bytes[KL_OBJECTS];
  // How often each probe has recorded; a loop counts its trips at the next number.
  uint runs[KL_PROBES];
} __kl_State;

enum { KL_SAMPLED, KL_QUOTA, KL_FUEL, KL_CAPACITY, KL_NARROWEST, KL_SIZE, KL_COUNT = KL_SIZE + 3,
       KL_OFFSET = KL_COUNT + 3, KL_BYTES = KL_OFFSET + 3 };
enum { KL_global, KL_local, KL_constant, KL_image, KL_private };
constant uchar __kl_spaces[KL_OBJECTS] = {KL_SPACES};
constant ulong16 __kl_zeros[KL_SPARE] = {(ulong16)(0)};

#define KL_HERE __kl_State *s, uint probe, ulong context
#define KL_APART __attribute__((noinline))

// A sampled launch holds only the sample groups, each of which poses as a group of the real one.
size_t __kl_get_group_id(__kl_State *s, uint d) { return d < 3 ? s->group[d] : 0; }
size_t __kl_get_num_groups(__kl_State *s, uint d) { return d < 3 ? s->plan[KL_COUNT + d] : 1; }
size_t __kl_get_global_size(__kl_State *s, uint d) { return d < 3 ? s->plan[KL_SIZE + d] : 1; }
size_t __kl_get_global_offset(__kl_State *s, uint d) { return d < 3 ? s->plan[KL_OFFSET + d] : 0; }
size_t __kl_position(__kl_State *s, uint d) {
  return __kl_get_group_id(s, d) * get_local_size(d) + get_local_id(d);
}
size_t __kl_get_global_id(__kl_State *s, uint d) {
  return __kl_get_global_offset(s, d) + __kl_position(s, d);
}
size_t __kl_get_global_linear_id(__kl_State *s) {
  size_t row = __kl_position(s, 2) * s->plan[KL_SIZE + 1] + __kl_position(s, 1);
  return row * s->plan[KL_SIZE] + __kl_position(s, 0);
}

void __kl_begin(__kl_State *s, global const ulong *plan, global __kl_Record *log) {
  size_t sample = get_group_id(0), row = get_local_id(2) * get_local_size(1) + get_local_id(1);
  s->plan = plan;
  s->log = log;
  s->spare_constant = __kl_zeros;
  s->item = (sample * get_local_size(2) * get_local_size(1) + row) * get_local_size(0) + get_local_id(0);
  s->barriers = s->local_fences = s->global_fences = s->meetings = 0;
  for (uint d = 0; d < 3; ++d)
    s->group[d] = plan[KL_SAMPLED] ? plan[KL_BYTES + KL_PARAMETERS + 3 * sample + d] : get_group_id(d);
  for (uint i = 0; i < KL_OBJECTS; ++i)
    s->start[i] = s->bytes[i] = 0;
  for (uint i = 0; i < KL_PROBES; ++i)
    s->runs[i] = 0;
}

void __kl_object(__kl_State *s, uint object, ulong start, ulong bytes) {
  s->start[object] = start;
  s->bytes[object] = bytes;
}

// A sampled run has only the start of a large buffer, and what lies past that may be another's. So
// each buffer poses at an address of its own, far from all others, until it is accessed.
#define KL_POSED 0x4000000000000000UL
#define KL_POSE_BITS 44

size_t __kl_pose(__kl_State *s, uint object, size_t real) {
  bool poses = real && sizeof(size_t) == 8 && s->plan[KL_SAMPLED];
  s->real[object] = real;
  return poses ? KL_POSED + ((ulong)object << KL_POSE_BITS) : real;
}

size_t __kl_real(__kl_State *s, size_t at) {
  ulong object = (at - KL_POSED) >> KL_POSE_BITS;
  return object < KL_PARAMETERS ? s->real[object] + (at & ((1UL << KL_POSE_BITS) - 1)) : at;
}

KL_APART void __kl_write(KL_HERE, uint object, long value) {
  uint at = atomic_inc((volatile global uint *)s->log) + 1;
  if (at >= s->plan[KL_CAPACITY])
    return;
  global __kl_Record *r = s->log + at;
  r->item = s->item;
  r->probe = probe;
  r->object = object;
  r->barriers = s->barriers;
  r->local_fences = s->local_fences;
  r->global_fences = s->global_fences;
  r->meetings = s->meetings;
  r->context = context;
  r->value = value;
}

KL_APART long __kl_record(KL_HERE, uint object, long value) {
  if (s->runs[probe] < s->plan[KL_QUOTA]) {
    ++s->runs[probe];
    __kl_write(s, probe, context, object, value);
  }
  return value;
}

// Records an access, and says whether it lies inside its object. An unknown object (-1) is the
// nearest one in that space.
KL_APART bool __kl_inside(KL_HERE, int object, uint space, ulong at, ulong bytes) {
  ulong least = ~0UL;
  for (int i = object < 0 ? 0 : KL_OBJECTS; i < KL_OBJECTS; ++i) {
    ulong gap = at < s->start[i] ? s->start[i] - at : sub_sat(at + bytes, s->start[i] + s->bytes[i]);
    if (__kl_spaces[i] == space && s->bytes[i] && gap < least) {
      least = gap;
      object = i;
    }
  }
  if (object < 0)
    return space == KL_private;
  ulong offset = at - s->start[object];
  bool inside = offset < s->bytes[object] && offset + bytes <= s->bytes[object];
  // The first stray access is always worth a record.
  if (!inside && !((global uint *)s->log)[1] && !atomic_xchg((volatile global uint *)s->log + 1, 1))
    __kl_write(s, probe, context, object, offset);
  else if (probe)
    __kl_record(s, probe, context, object, offset);
  return inside;
}

// NVIDIA's compiler takes a pointer with no qualifier to be generic, whatever the standard.
#define KL_FROM_private
#define KL_FROM_local local
#define KL_FROM_global global
#define KL_FROM_constant constant

// A CPU faults on a misaligned vector, so that is sent to spare memory too.
#define KL_ACCESS(SPACE)                                                                           \
  KL_APART SPACE char *__kl_at_##SPACE(KL_HERE, int object, ulong bytes, ulong alignment,          \
                                       long step, long index,                                      \
                                       KL_FROM_##SPACE const volatile void *from) {                \
    SPACE char *at = (SPACE char *)from + step * index;                                            \
    bool inside = __kl_inside(s, probe, context, object, KL_##SPACE, (size_t)at, bytes);           \
    if (!inside || (size_t)at % alignment != 0)                                                    \
      return (SPACE char *)s->spare_##SPACE;                                                       \
    return KL_##SPACE == KL_global ? (SPACE char *)__kl_real(s, (size_t)at) : at;                  \
  }

int __kl_branch(KL_HERE, int taken) { return __kl_record(s, probe, context, 0, taken); }
long __kl_long(KL_HERE, long value) { return __kl_record(s, probe, context, 0, value); }
float __kl_float(KL_HERE, float value) {
  __kl_record(s, probe, context, 0, as_int(value));
  return value;
}

// A loop's fuel is its own, so one that holds a barrier runs dry for a whole group at once.
KL_APART int __kl_loop(KL_HERE, uint *trip, int again) {
  uint fuel = s->plan[KL_FUEL];
  bool dry = again && fuel && s->runs[probe + 1]++ >= fuel;
  long value = (long)*trip << 2 | (dry ? 2 : again);
  // The end of a long loop matters, however much of its middle went unrecorded.
  if (fuel && *trip >= 256 && (dry || !again) && s->runs[probe] >= s->plan[KL_QUOTA])
    __kl_write(s, probe, context, 0, value);
  else
    __kl_record(s, probe, context, 0, value);
  // A case label inside the loop enters it again without passing its start.
  *trip = again && !dry ? *trip + 1 : 0;
  return again && !dry;
}

void __kl_meet(KL_HERE) {
  __kl_record(s, probe, context, 0, 0);
  ++s->meetings;
}

uint __kl_fence(KL_HERE, uint flags) {
  __kl_record(s, probe, context, 0, 0);
  ++s->barriers;
  s->local_fences += (flags & CLK_LOCAL_MEM_FENCE) != 0;
  s->global_fences += (flags & CLK_GLOBAL_MEM_FENCE) != 0;
  return flags;
}

// How many of `count` elements, `step` apart, an async copy can move without leaving its object.
size_t __kl_room(__kl_State *s, uint space, ulong at, ulong bytes, ulong step, ulong count) {
  for (int i = 0; i < KL_OBJECTS; ++i)
    if (__kl_spaces[i] == space && at >= s->start[i] && at + bytes <= s->start[i] + s->bytes[i])
      return min(count, (s->start[i] + s->bytes[i] - at - bytes) / max(step * bytes, 1UL) + 1);
  return 0;
}

// Only a sampled run keeps pixels inside, since a sampler may give them a meaning outside.
#define KL_PIXEL(TYPE)                                                                             \
  TYPE __kl_pixel_##TYPE(__kl_State *s, TYPE size, TYPE at) {                                      \
    return s->plan[KL_SAMPLED] ? clamp(at, (TYPE)(0), max(size - 1, (TYPE)(0))) : at;              \
  }
KL_PIXEL(int)
KL_PIXEL(int2)
KL_PIXEL(int4)

#ifdef KL_NO_WAIT
#define __kl_barrier(...) ((void)(__VA_ARGS__))
#define __kl_work_group_barrier(...) ((void)(__VA_ARGS__))
#define __kl_wait_group_events(...) ((void)(__VA_ARGS__))
#else
#define __kl_barrier barrier
#define __kl_work_group_barrier work_group_barrier
#define __kl_wait_group_events wait_group_events
#endif
