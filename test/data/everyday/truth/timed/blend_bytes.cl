// args: --global 134217728 --local 256
// buffers: top=134217728 image=134217728
// The same, a byte at a time.
kernel void blend_bytes(global const uchar *top, global uchar *image) {
  int i = get_global_id(0);
  image[i] = convert_uchar_sat(mix((float)image[i], (float)top[i], top[i | 3] / 255.0f));
}
