// args: --global 16777216 --local 256
// buffers: in=16777216 out=16777216
// The same, as structs of four floats.
typedef struct {
  float x, y, z, w;
} Point;
kernel void move_four(global const Point *in, global Point *out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}
