// args: --global 33554432 --local 256
// buffers: top=33554432 image=33554432
// Alpha blending, a pixel at a time.
kernel void blend_pixels(global const uchar4 *top, global uchar4 *image) {
  int i = get_global_id(0);
  float4 over = convert_float4(top[i]);
  image[i] = convert_uchar4_sat(mix(convert_float4(image[i]), over, over.w / 255.0f));
}
