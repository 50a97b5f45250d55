// args: --global 8388608 --local 256
// buffers: rows=8388608 out=8388608
// A polynomial of two fields, each read once.
typedef struct {
  float x, y, rest[6];
} Row;
kernel void cubic_named(global const Row *rows, global float *out) {
  int i = get_global_id(0);
  float x = rows[i].x, y = rows[i].y;
  out[i] = x * x * x + 3 * x * x * y + 3 * x * y * y + y * y * y + x * x - x * y + y * y + x - y;
}
