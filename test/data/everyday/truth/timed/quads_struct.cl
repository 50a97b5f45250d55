// args: --global 4194304 --local 256 --arg n=128
// buffers: in=16777216 out=4194304
// The same, as a struct of four.
typedef struct {
  float a, b, c, d;
} Quad;
kernel void quads_struct(global const float *in, global float *out, int n) {
  local Quad tile[256];
  int lid = get_local_id(0);
  global const float *mine = in + get_group_id(0) * 1024 + lid;
  tile[lid] = (Quad){mine[0], mine[256], mine[512], mine[768]};
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0.0f;
  for (int j = 0; j < n; j++) {
    Quad q = tile[(lid + j) & 255];
    sum = 0.5f * (0.5f * (0.5f * (0.5f * sum + q.a) + q.b) + q.c) + q.d;
  }
  out[get_global_id(0)] = sum;
}
