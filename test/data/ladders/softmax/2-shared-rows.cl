#define WAYS 256

#define COMBINE(value, with)                            \
  part[lane] = value;                                   \
  for (int reach = WAYS / 2; reach > 0; reach /= 2) {   \
    barrier(CLK_LOCAL_MEM_FENCE);                       \
    if (lane < reach)                                   \
      part[lane] = with(part[lane], part[lane + reach]); \
  }                                                     \
  barrier(CLK_LOCAL_MEM_FENCE);                         \
  value = part[0];                                      \
  barrier(CLK_LOCAL_MEM_FENCE)

float add(float a, float b) { return a + b; }

// kernlint: --global 8388608 --local 256 --arg columns=1024
kernel void softmax(global const float *in, global float *out, int columns) {
  local float part[WAYS];
  int start = get_group_id(0) * columns, lane = get_local_id(0);
  float top = -INFINITY;
  for (int i = lane; i < columns; i += WAYS)
    top = fmax(top, in[start + i]);
  COMBINE(top, fmax);
  float sum = 0;
  for (int i = lane; i < columns; i += WAYS)
    sum += exp(in[start + i] - top);
  COMBINE(sum, add);
  for (int i = lane; i < columns; i += WAYS)
    out[start + i] = exp(in[start + i] - top) / sum;
}
