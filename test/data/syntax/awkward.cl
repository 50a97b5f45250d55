// args: --global 128 --local 32 --arg shift=3,4
// buffers: pixel=128 cell=128 out=512 bits=128 spare=32
#define TWICE(x) ((x) + (x))
typedef struct { float weight[3]; int2 at; struct { uchar flag; } inner; } Cell;
typedef struct { int count; float scale; } Options;
constant float taps[4] = {0.25f, 0.5f, 0.25f, M_PI_F};
constant int limit = 3;

float sum(const float *values, int count);
int lane(void) { return get_local_id(0); }
void bump(int *counter) { ++*counter; }
float unused(half *never) { return vload_half(0, never); }

kernel __attribute__((reqd_work_group_size(32, 1, 1)))
void awkward(global float4 *pixel, global Cell *cell, global float *out, global uint *bits,
             local float *spare, int2 shift, Options options) {
  local float4 tile[32];
  local int first;
  const int gid = get_global_id(0);
  event_t copied = async_work_group_copy(tile, pixel + get_group_id(0) * 32, 32, 0);
  wait_group_events(1, &copied);
  if (!lane())
    first = bits[gid] & 7;
  spare[lane()] = tile[31 - lane()].y;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  float window[4] = {[2] = taps[first % 4], [0] = INFINITY > 0};
  int steps = 0;
#pragma unroll 2
  for (int i = 0; i < limit; ++i, bump(&steps))
    window[(i + gid) & 3] += TWICE(spare[(lane() + i) % 32]);
  for (;;)
    if (++steps > shift.y || window[0] < -FLT_MAX)
      break;
  do
    steps += options.count;
  while (steps < 40 && gid % 3);
  switch (gid % 3) {
  case 0: window[1] = sizeof pixel[gid]; break;
  case 1 + 1: window[1] = cell[gid].weight[gid % 3];
  default: window[3] *= options.scale;
  }
  Cell mine = cell[gid];
  mine.at.y = steps;
  cell[gid] = mine;
  (cell + gid)->inner.flag ^= 1;
  pixel[gid].zw = pixel[gid].xy * (float2)(gid & 1 ? 2 : 3);
  (pixel + gid)->x += sum(window, 4);
  vstore4(vload4(0, window), gid, out);
  out[4 * gid]++;
  bits[gid] = as_uint(out[4 * gid + 1]) >> shift.x;
  atomic_or(&bits[gid], 1);
}

float sum(const float *values, int count) {
  float total = 0;
  while (count--)
    total += *values++;
  return total;
}
