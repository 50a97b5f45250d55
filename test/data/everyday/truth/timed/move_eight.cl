// args: --global 8388608 --local 256
// buffers: in=8388608 out=8388608
// The same, as structs of eight floats.
typedef struct {
  float origin[4], direction[4];
} Ray;
kernel void move_eight(global const Ray *in, global Ray *out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}
