// args: --global 8192,8192 --local 32,8 --arg w=8192 --arg h=8192
// buffers: in=67108864 out=67108864
// Edge strength of a gray image.
kernel void sobel(global const uchar *in, global uchar *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1)
    return;
  global const uchar *p = in + y * w + x;
  int gx = p[1 - w] + 2 * p[1] + p[1 + w] - p[-1 - w] - 2 * p[-1] - p[w - 1];
  int gy = p[w - 1] + 2 * p[w] + p[w + 1] - p[-w - 1] - 2 * p[-w] - p[1 - w];
  out[y * w + x] = convert_uchar_sat(sqrt((float)(gx * gx + gy * gy)));
}
