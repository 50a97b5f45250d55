// RUN: %verify --select wide-vector --target nvidia-h100 %s
typedef struct { float origin[4], direction[4]; } Ray;
typedef struct { float4 origin, direction; } AlignedRay;
typedef struct { float x, y, z, w; } Point;
#define ID get_global_id(0)

kernel void copied_by_words(global const Ray *in, global Ray *out) {
  out[ID] = in[ID]; // warning: wide-vector: align it to 16 bytes
}
kernel void copied_by_vectors(global const AlignedRay *in, global AlignedRay *out) {
  out[ID] = in[ID];
}
kernel void small_enough_to_merge(global const Point *in, global Point *out) {
  out[ID] = in[ID];
}
