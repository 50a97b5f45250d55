// The kernels that `calibrate` times. Each takes (a, b, n), and stresses one resource.
#define ARGUMENTS global uint *a, global uint *b, uint n

kernel void empty(ARGUMENTS) {}

kernel void copy(ARGUMENTS) {
  ((global uint4 *)b)[get_global_id(0)] = ((global uint4 *)a)[get_global_id(0)];
}

kernel void strided_load(ARGUMENTS) { b[get_global_id(0)] = a[get_global_id(0) * n]; }

kernel void strided_store(ARGUMENTS) { a[get_global_id(0) * n] = b[get_global_id(0)]; }

kernel void one_counter(ARGUMENTS) {
  // With n = 0 all have one address, which the compiler cannot know.
  atomic_inc(a + (get_global_id(0) & n));
}

kernel void banks(ARGUMENTS) {
  local uint table[4096];
  for (uint i = get_local_id(0); i < 4096; i += get_local_size(0))
    table[i] = a[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = 0, at = get_local_id(0) * n;
  for (uint i = 0; i < 1024; ++i)
    sum += table[(at + i) % 4096];
  b[get_global_id(0)] = sum;
}

// Four independent chains of 16 * n operations.
#define FOUR(step) step step step step
#define CHAINS(name, type, next)                                                                   \
  kernel void name(ARGUMENTS) {                                                                    \
    type k = 1 / (type)(n + get_global_id(0)), x = k, y = 2 * k, z = 3 * k, w = 4 * k;             \
    for (uint i = 0; i < n; ++i) {                                                                 \
      FOUR(FOUR(x = next(x); y = next(y); z = next(z); w = next(w);))                              \
    }                                                                                              \
    b[get_global_id(0)] = x + y + z + w;                                                           \
  }
#define MULTIPLY_ADD(v) (v * k + k)
#define SPECIAL(v) native_rsqrt(v)

CHAINS(floats, float, MULTIPLY_ADD)
CHAINS(specials, float, SPECIAL)
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
CHAINS(doubles, double, MULTIPLY_ADD)
#endif
