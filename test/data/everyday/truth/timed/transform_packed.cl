// args: --global 8388608 --local 256
// buffers: m=75497472 v=25165824
// The same, each matrix and vector in one piece.
kernel void transform_packed(global const float *m, global float *v) {
  int i = get_global_id(0);
  float x = v[3 * i], y = v[3 * i + 1], z = v[3 * i + 2];
  float r[3];
  for (int k = 0; k < 3; k++)
    r[k] = m[9 * i + 3 * k] * x + m[9 * i + 3 * k + 1] * y - m[9 * i + 3 * k + 2] * z;
  for (int k = 0; k < 3; k++)
    v[3 * i + k] = r[k];
}
