// RUN: %verify --select correctness %s
kernel void any_offset(global const uchar *rgb, global uint *out, int offset) {
  size_t i = get_global_id(0);
  out[i] = *(global const uint *)(rgb + offset + 3 * i); // warning: misaligned-access
}
kernel void host_aligns(global const uchar *rgba, global uint *out, int offset) {
  size_t i = get_global_id(0);
  out[i] = *(global const uint *)(rgba + offset + 4 * i);
}
kernel void checks_first(global const uchar *in, global uint *out) {
  size_t i = get_global_id(0);
  if (i % 4 == 0) out[i / 4] = *(global const uint *)(in + i);
}
typedef struct __attribute__((packed)) { uchar tag; uint value; } entry;
kernel void packed(global const entry *in, global uint *out) { out[get_global_id(0)] = in[get_global_id(0)].value; }
kernel void shifted(global float *data) {
  ((global float4 *)(data + 1))[get_global_id(0)] = 0; // error: misaligned-access: byte 4
}
// kernlint: --global 65536,98304 --local 256,1 --arg w=65536
kernel void unsigned_index(global uchar *image, uint w) {
  uint x = get_global_id(0), y = get_global_id(1);
  uchar v = image[y * w + x]; // error: index-overflow
}
// kernlint: --global 65536,49152 --local 256,1 --arg w=65536
kernel void unsigned_fits(global uchar *image, uint w) { image[(uint)get_global_id(1) * w + (uint)get_global_id(0)] = 0; }
// kernlint: --global 4096,4096 --local 32,8 --arg w=4096
kernel void short_product_fits(global uchar *image, int w) { image[mad24((int)get_global_id(1), w, (int)get_global_id(0))] = 0; }
kernel void sizes_unknown(global uchar *image, int w) { image[(int)get_global_id(0) * w * w] = 0; }
