// RUN: %verify --select uncoalesced-access %s
typedef struct { float place[3], speed[3], mass, charge; } Body;
kernel void one_field(global Body *body) {
  body[get_global_id(0)].mass = 1.0f; // warning: uncoalesced-access: field 'mass'
}
kernel void swapped(global float *image, int width) {
  image[get_global_id(0) * width + get_global_id(1)] = 0; // warning: uncoalesced-access: dimensions are swapped
}
kernel void transposed(global const float *in, global float *out, int side) {
  int x = get_global_id(0), y = get_global_id(1);
  out[x * side + y] = in[y * side + x]; // warning: uncoalesced-access: tile in local memory
}
kernel void row_per_item(global const float *in, global float *out, int length) {
  float sum = 0;
  for (int i = 0; i < length; ++i)
    sum += in[get_global_id(0) * length + i]; // warning: uncoalesced-access: own row or chunk
  out[get_global_id(0)] = sum;
}
kernel void constant_stride(global float *out) {
  out[16 * get_global_id(0)] = 0; // warning: uncoalesced-access: 64 bytes apart
}
kernel void stride_may_be_one(global float *out, int stride) {
  out[stride * get_global_id(0)] = 0; // note: uncoalesced-access: stride = 1024
}
kernel void one_channel(global float4 *pixel) {
  pixel[get_global_id(0)].w = 0; // note: uncoalesced-access
}
kernel void cache_serves_the_rest(global const float *in, global float *out) {
  size_t at = 4 * get_global_id(0);
  out[get_global_id(0)] = in[at] + in[at + 1] + in[at + 2] + in[at + 3]; // note: uncoalesced-access
}
kernel void whole_vector_by_parts(global const float4 *in, global float *out) {
  size_t at = get_global_id(0);
  out[at] = in[at].x + in[at].y + in[at].z;
}
kernel void gather(global const float *in, global const int *index, global float *out) {
  out[get_global_id(0)] = in[index[get_global_id(0)]];
}
kernel void shuffled_within_a_warp(global const float *in, global float *out) {
  out[get_global_id(0)] = in[get_global_id(0) ^ 5] + in[get_global_id(0) + 1] + in[get_group_id(0)];
}
kernel void one_per_group(global float *out) {
  if (get_local_id(0) == 0)
    out[1024 * get_group_id(0)] = 0;
}
