// kernlint: --global 1048576 --local 256
kernel void square(global float4 *data) {
  float4 v = data[get_global_id(0)];
  for (int k = 0; k < 16; ++k)
    v = v * v + 1;
  data[get_global_id(0)] = v;
}
