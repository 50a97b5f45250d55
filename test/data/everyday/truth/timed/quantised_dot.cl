// args: --global 1048576 --local 128 --arg blocks=256
// buffers: weights=134217728 scales=8388608 x=8192 y=1048576
// Rows of 4-bit weights times a vector, 32 work-items for each.
kernel void quantised_dot(global const uchar *weights, global const float *scales,
                          global const float *x, global float *y, int blocks) {
  int row = get_global_id(0) / 32;
  float sum = 0.0f;
  for (int b = get_global_id(0) % 32; b < blocks; b += 32) {
    float part = 0.0f;
    for (int k = 0; k < 16; k++) {
      uchar q = weights[(row * blocks + b) * 16 + k];
      part += ((q & 15) - 8) * x[b * 32 + k] + ((q >> 4) - 8) * x[b * 32 + k + 16];
    }
    sum += part * scales[row * blocks + b];
  }
  y[get_global_id(0)] = sum;
}
