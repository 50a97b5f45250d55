// Accesses that a compiler spares cost nothing, however they are laid out. Each silent kernel has a
// twin in which the compiler may not do so.
// RUN: %verify --select uncoalesced-access,bank-conflict --target nvidia-h100 --global 4194304 --local 256 --arg n=256 %s
typedef struct { float x, rest[7]; } Body;
#define ID get_global_id(0)

kernel void load_hoisted(global const Body *body, global const float *weight, global float *out, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum = sum * body[ID].x + weight[k]; // note: uncoalesced-access
  out[ID] = sum;
}
kernel void store_may_alias(global const Body *body, global float *out, int n) {
  for (int k = 0; k < n; ++k)
    out[ID] = out[ID] * body[4 * ID].x + 1; // warning: uncoalesced-access
}
kernel void load_is_volatile(volatile global const Body *body, global float *out, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum = sum * body[ID].x + 1; // warning: uncoalesced-access
  out[ID] = sum;
}
kernel void store_sunk(global const float *restrict in, global float *restrict out, int n) {
  for (int k = 0; k < n; ++k)
    out[8 * ID] += in[k * get_global_size(0) + ID]; // note: uncoalesced-access
}
kernel void store_stays(global const float *in, global float *out, int n) {
  for (int k = 0; k < n; ++k)
    out[8 * ID] += in[k * get_global_size(0) + ID]; // warning: uncoalesced-access
}

#define TILE(type, count) local type tile[count]; int lid = get_local_id(0); float sum = 0
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)
kernel void tile_hoisted(global float *data, int n) {
  TILE(float, 256); tile[lid] = data[ID]; WAIT;
  for (int k = 0; k < n; ++k)
    sum = sum * tile[lid % 16 * 16 + lid / 16] + 1; // note: bank-conflict
  data[ID] = sum;
}
kernel void barrier_between(global float *data, int n) {
  TILE(float, 256); tile[lid] = data[ID];
  for (int k = 0; k < n; ++k) {
    WAIT;
    sum = sum * tile[lid % 16 * 16 + lid / 16] + 1; // warning: bank-conflict
  }
  data[ID] = sum;
}
#define WORD(i) tile[(4 * lid + k + (i)) & 1023]
kernel void spelt_four_times(global float *data, int n) {
  TILE(float, 1024); tile[lid] = data[ID]; WAIT;
  for (int k = 0; k < n; ++k)
    sum = exp(sum * WORD(0) * WORD(0) * WORD(0) * WORD(0)); // note: bank-conflict
  data[ID] = sum;
}
kernel void four_different_words(global float *data, int n) {
  TILE(float, 1024); tile[lid] = data[ID]; WAIT;
  for (int k = 0; k < n; ++k)
    sum = exp(sum * WORD(0) * WORD(64) * WORD(128) * WORD(192)); // warning: bank-conflict
  data[ID] = sum;
}
