// args: --global 8388608 --local 256
// buffers: rows=8388608 out=8388608
// The same, with each read spelt out.
typedef struct {
  float x, y, rest[6];
} Row;
#define X rows[i].x
#define Y rows[i].y
kernel void cubic_spelt(global const Row *rows, global float *out) {
  int i = get_global_id(0);
  out[i] = X * X * X + 3 * X * X * Y + 3 * X * Y * Y + Y * Y * Y + X * X - X * Y + Y * Y + X - Y;
}
