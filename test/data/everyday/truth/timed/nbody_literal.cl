// args: --global 1048576 --local 256 --arg n=2048
// buffers: pos=1048576 acc=1048576
// The same as nbody, with two double literals.
kernel void nbody_literal(global const float4 *pos, global float4 *acc, int n) {
  float4 me = pos[get_global_id(0)], a = 0.0f;
  for (int j = 0; j < n; j++) {
    float4 other = pos[j], d = other - me;
    float inverse = 1.0 / sqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.01);
    a += other.w * inverse * inverse * inverse * d;
  }
  acc[get_global_id(0)] = a;
}
