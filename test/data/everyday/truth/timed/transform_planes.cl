// args: --global 8388608 --local 256
// buffers: m=75497472 v=25165824
// Multiplies vectors by 3x3 matrices, all in planes.
kernel void transform_planes(global const float *m, global float *v) {
  int i = get_global_id(0), n = get_global_size(0);
  float x = v[i], y = v[n + i], z = v[2 * n + i];
  float r[3];
  for (int k = 0; k < 3; k++)
    r[k] = m[3 * k * n + i] * x + m[(3 * k + 1) * n + i] * y - m[(3 * k + 2) * n + i] * z;
  for (int k = 0; k < 3; k++)
    v[k * n + i] = r[k];
}
