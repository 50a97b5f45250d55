// RUN: %verify --select correctness --global 131072 --local 64 --arg total=3000000 %s
#define AT get_global_id(0)

kernel void wraps(global float *out, global const float *in) {
  const uint i = AT;
  out[AT] = i - 8;                       // error: unsigned-wrap: work-item 0 means -8, and gets 4294967288
  out[AT] += -get_local_id(0) * 2 * 0.5f; // error: unsigned-wrap: converted to floating point
  out[AT] += in[max(i - 1, 0u)];         // error: unsigned-wrap: lower bound
  out[AT] += abs(i - 5);                 // error: unsigned-wrap: 'abs'
  out[AT] += in[(i - 1) % 1000];         // error: unsigned-wrap: no power of two
  out[AT] += in[(i - 3) / 2];            // error: unsigned-wrap: is divided
  out[AT] += in[i - 2];                  // error: unsigned-wrap: widened into an index
}
kernel void whatever_the_width(global float *out, uint width) {
  out[AT] = AT - width / 2; // warning: unsigned-wrap
}
kernel void wraps_that_are_harmless(global float *out, global const float *in, uint last) {
  const uint i = AT;
  out[AT] = (int)(i - 8);
  out[AT] += (i - 8 + 8) + (i - 10 < 5) + in[(i - 1) % 1024] + in[(i - 1) & 255];
  out[AT] += last - i;
  if (i > 0)
    out[AT] += (float)(i - 1) + in[i - 1];
  const float before = i - 1;
  if (get_local_id(0) > 0)
    out[AT] += before;
  out[AT] += (i * 2654435761u - 12345u) * 0x1p-32f;
}

kernel void product_before_a_division(global const uchar *in, global uchar *out, int total) {
  const int i = AT, all = get_global_size(0);
  out[AT] = in[i * total / all]; // error: index-overflow: before it is divided
}
kernel void product_before_a_widening(global const uchar *in, global uchar *out) {
  const uint row = (uint)AT / 2;
  out[AT] = in[(ulong)(row * 100000u) + 1]; // error: index-overflow: before it is widened
}
kernel void id_in_sixteen_bits(global const float *in, global float *out) {
  const ushort i = AT; // error: index-overflow: means 131008, and gets 65472
  out[AT] = in[i];
}
kernel void loaded_block_in_sixteen_bits(global const int *block, global const float *in, global float *out) {
  const int first = (ushort)block[AT] * 32; // warning: index-overflow: expects values up to 4000000
  if (first < 4000000)
    out[AT] = in[first];
}
constant uchar scrambled[256] = {3, 1, 2};
kernel void bits_that_may_go(global const int *block, global const float *in, global float *out, uint total) {
  const uint i = AT;
  out[AT] = in[(ulong)i * total / get_global_size(0)] + in[i * 2654435761u % 1000];
  out[AT] += in[i * 2654435761u >> 22] + scrambled[(uchar)i] + in[(ushort)block[AT]];
}
