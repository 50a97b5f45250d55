// RUN: %verify --select correctness %s
#define FIXED(n) kernel __attribute__((reqd_work_group_size(n, 1, 1))) void
#define IDS int i = get_global_id(0), me = get_local_id(0)
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)

FIXED(64) halo_unset(global float *data) {
  IDS;
  local float t[65];
  t[me] = data[i];
  WAIT;
  data[i] = t[me + 1]; // error: uninitialized-local: t[64]
}
FIXED(64) garbage_is_dropped(global float *data, int count) {
  IDS;
  local float t[65];
  if (i < count) t[me] = data[i];
  WAIT;
  float own = t[me], next = t[me + 1];
  if (i < count) data[i] = own + (me < 63 && i + 1 < count ? next : 0);
}
kernel void tree_over_unset(global const float *in, global float *out, local float *t, int count) {
  IDS;
  if (i < count) t[me] = in[i];
  WAIT;
  for (int reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
    if (me < reach) t[me] += t[me + reach]; // warning: uninitialized-local
    WAIT;
  }
  if (me == 0) out[get_group_id(0)] = t[0];
}
FIXED(64) never_cleared(global const uchar *in, global int *out) {
  IDS;
  local int bins[64];
  atomic_inc(&bins[in[i] & 63]); // error: uninitialized-local
  WAIT;
  atomic_add(&out[me], bins[me]);
}
FIXED(64) filled_by_data(global const int *place, global float *data) {
  IDS;
  local float t[64];
  t[place[i] & 63] = 1;
  WAIT;
  data[i] = t[me];
}
FIXED(64) copied_in(global float *data) {
  IDS;
  local float t[64];
  event_t done = async_work_group_copy(t, data + 64 * get_group_id(0), 64, 0);
  wait_group_events(1, &done);
  data[i] = t[me];
}
FIXED(256) starts_too_low(global const float *in, global float *out) {
  IDS;
  local float t[256];
  t[me] = in[i]; // error: group-size-assumption: with a width of 128
  WAIT;
  for (int reach = 64; reach > 0; reach /= 2) {
    if (me < reach) t[me] += t[me + reach];
    WAIT;
  }
  if (me == 0) out[get_group_id(0)] = t[0];
}
FIXED(96) doubling_tree(global const float *in, global float *out) {
  IDS;
  local float t[96];
  t[me] = in[i];
  WAIT;
  for (int reach = 1; reach < 96; reach *= 2) {
    if (me % (2 * reach) == 0 && me + reach < 96) t[me] += t[me + reach];
    WAIT;
  }
  if (me == 0) out[get_group_id(0)] = t[0];
}
FIXED(64) compared_by_an_atomic(global int *out) {
  local int t[64];
  IDS;
  if (me < 32) t[me] = me;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_cmpxchg(out + i, t[me], 1); // error: uninitialized-local
}
FIXED(64) written_to_an_image(write_only image2d_t out) {
  local float t[64];
  IDS;
  if (me < 32) t[me] = me;
  barrier(CLK_LOCAL_MEM_FENCE);
  write_imagef(out, (int2)(i, 0), (float4)t[me]); // error: uninitialized-local
}
