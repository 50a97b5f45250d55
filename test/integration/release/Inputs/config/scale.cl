#include <factors.h>
#if FROM_OPTIONS != 3 || FROM_INCLUDE != 2 || FROM_PRELUDE != 4
#error a build option was lost
#endif
kernel void scale(global const float4 *in, global float4 *out, int shift, float4 gains) {
  size_t i = get_global_id(0);
  float4 v = in[i * STEP];
  out[i + shift] = v * gains;
}
