// args: --global 4096,4096 --local 16,16 --arg limit=256
// buffers: out=16777216
// Escape times.
kernel void mandelbrot(global int *out, int limit) {
  float cx = get_global_id(0) * 3.0f / get_global_size(0) - 2.0f,
        cy = get_global_id(1) * 3.0f / get_global_size(1) - 1.5f;
  float x = 0.0f, y = 0.0f;
  int n = 0;
  for (; n < limit && x * x + y * y < 4.0f; n++) {
    float next = x * x - y * y + cx;
    y = 2.0f * x * y + cy;
    x = next;
  }
  out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = n;
}
