// Planar RGB to gray, with 1, 4 and 16 pixels for each work-item.
#define PLANES global const uchar *red, global const uchar *green, global const uchar *blue
#define LUMA(r, g, b) (0.299f * (r) + 0.587f * (g) + 0.114f * (b))

size_t position(void) { return get_global_id(1) * get_global_size(0) + get_global_id(0); }

kernel void gray1(PLANES, global uchar *gray) {
  size_t at = position();
  gray[at] = convert_uchar_sat(LUMA(red[at], green[at], blue[at]));
}

kernel void gray4(PLANES, global uchar *gray) {
  size_t at = position();
  float4 r = convert_float4(vload4(at, red));
  float4 g = convert_float4(vload4(at, green));
  float4 b = convert_float4(vload4(at, blue));
  vstore4(convert_uchar4_sat(LUMA(r, g, b)), at, gray);
}

kernel void gray16(PLANES, global uchar *gray) {
  size_t at = position();
  float16 r = convert_float16(vload16(at, red));
  float16 g = convert_float16(vload16(at, green));
  float16 b = convert_float16(vload16(at, blue));
  vstore16(convert_uchar16_sat(LUMA(r, g, b)), at, gray);
}
