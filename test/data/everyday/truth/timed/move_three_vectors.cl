// args: --global 5592320 --local 256
// buffers: in=5592320 out=5592320
// The same, as structs of three vectors.
typedef struct {
  float4 a, b, c;
} Triangle;
kernel void move_three_vectors(global const Triangle *in, global Triangle *out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}
