// args: --global 1048576 --local 256
// buffers: in=104857600 out=1048576
// The same, with no pragma.
kernel void history_plain(global const float *in, global float *out) {
  float v[100], mean = 0.0f, sum = 0.0f;
  for (int k = 0; k < 100; k++)
    mean += v[k] = in[k * 1048576 + get_global_id(0)];
  for (int k = 0; k < 100; k++)
    sum += fabs(v[k] - 0.01f * mean);
  out[get_global_id(0)] = sum;
}
