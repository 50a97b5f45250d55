// args: --global 8388608 --local 256
// buffers: in=8388608 out=8388608
// The same, as structs of two vectors.
typedef struct {
  float4 origin, direction;
} Ray;
kernel void move_aligned(global const Ray *in, global Ray *out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}
