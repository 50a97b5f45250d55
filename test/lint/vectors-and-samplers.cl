// RUN: %verify --select correctness,non-portable %s
#define AT get_global_id(0)

kernel void lists(global float4 *out, float a) {
  out[AT] = (a, 1.0f, 2.0f, 3.0f); // error: untyped-vector-literal: every component of the float4 gets '3.0f'
  out[AT] += (float4)((a, a, a, 1.0f));     // error: untyped-vector-literal
  out[AT] *= (float)(a, 1, 2, 3);           // error: untyped-vector-literal
  out[AT] -= (out[AT].xyz, 0.0f);           // error: untyped-vector-literal
  out[AT].xy = fmax(out[AT].xy, (float2)(0)) * (a, 1.0f); // error: untyped-vector-literal: float2
}
kernel void commas_that_are_meant(global float4 *out, float a) {
  float b;
  out[AT] = (float4)(a, 1, 2, 3);
  out[AT] += (0, 0.0f, 0, 0);
  out[AT] += (a, a, a, a);
  out[AT] += (b = a * a, b + 1);
}

kernel void conditions(global float4 *out, global const int4 *in, global const uchar4 *bytes) {
  const int4 key = in[AT];
  const float4 one = 1, two = 2;
  out[AT] = (key & 4) ? one : two; // error: wrong-vector-mask: cannot be negative
  out[AT] += select(one, two, (int4)(key.x > 0, key.y > 0, 0, 1)); // error: wrong-vector-mask
  out[AT] += select(one, two, (int4)(key.x > key.y));              // error: wrong-vector-mask
  out[AT] += select(one, two, convert_int4(bytes[AT] & (uchar)1)); // error: wrong-vector-mask
  out[AT] += any(key & 1);                                         // error: wrong-vector-mask
  out[AT] += all(key.x < key.y);                   // error: wrong-vector-mask: is a scalar
  out[AT] += bitselect(5, 9, key.x < key.y);       // error: wrong-vector-mask: only the lowest bit
  out[AT] += ((key > 3) == 1) ? one : two;         // error: wrong-vector-mask: never there
}
kernel void counts(global const float4 *in, global int *out, global float4 *kept) {
  int4 above = 0;
  for (int k = 0; k < 8; ++k)
    above += in[k] > 0.5f; // warning: wrong-vector-mask: as -1
  out[AT] = above.x + above.y + above.z + above.w;
  const float4 v = in[AT];
  kept[AT] = v * convert_float4(v > 0); // warning: wrong-vector-mask: as -1
}
kernel void masks_that_are_right(global float4 *out, global int4 *in) {
  const int4 key = in[AT];
  const float4 one = 1, two = 2;
  out[AT] = (key & 4) != 0 ? one : two;
  out[AT] += select(one, two, key) + select(one, two, -(key & 1)) + select(one, two, key << 31);
  out[AT] += select(1.0f, 2.0f, key.x > 0) + any(key > 0) + all(key);
  int4 above = 0;
  for (int k = 0; k < 8; ++k)
    above -= key > k;
  in[AT] = above;
  in[AT] = key + (key > 9);
  in[AT] = -((key > 1) + (key > 2));
  in[AT] = key > 0;
  out[AT] = convert_float4(key > 0) * -2.0f;
}

constant sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t smooth = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant sampler_t unit = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t wraps = CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
float4 fetch(read_only image2d_t in, sampler_t how, int2 at) {
  return read_imagef(in, how, at); // error: sampler-mismatch: integer coordinates to a linear filter
}
kernel void samplers(read_only image2d_t in, global float4 *out) {
  const int2 at = (int2)(AT, 0);
  const float2 real = convert_float2(at) + 0.5f;
  out[AT] = convert_float4(read_imagei(in, smooth, real)); // error: sampler-mismatch: reads integers
  out[AT] += fetch(in, smooth, at);
  out[AT] += read_imagef(in, unit, at);    // error: sampler-mismatch: takes normalized ones
  out[AT] += read_imagef(in, unit, real);  // error: sampler-mismatch: pixel numbers
  out[AT] += read_imagef(in, wraps, real); // error: sampler-mismatch: repeating mode
}
kernel void samplers_that_suit(read_only image2d_t in, sampler_t hosts, global float4 *out) {
  const int2 at = (int2)(AT, 0);
  const float2 real = convert_float2(at) + 0.5f;
  out[AT] = convert_float4(read_imagei(in, nearest, at)) + read_imagef(in, smooth, real);
  out[AT] += read_imagef(in, unit, real / 512) + read_imagef(in, hosts, at) + read_imagef(in, at);
}

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void for_floats_only(global double *wide, global float *narrow) {
  wide[AT] = half_sqrt(1 + wide[AT]); // warning: non-portable: takes only floats
  wide[AT] += native_exp((float)wide[AT]) + exp(wide[AT]);
  narrow[AT] = native_exp(-0.5 * narrow[AT]);
}
