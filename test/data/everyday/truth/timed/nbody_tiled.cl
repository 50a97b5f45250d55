// args: --global 1048576 --local 256 --arg n=2048
// buffers: pos=1048576 acc=1048576
// The same, through a tile.
kernel void nbody_tiled(global const float4 *pos, global float4 *acc, int n) {
  local float4 tile[256];
  float4 me = pos[get_global_id(0)], a = 0.0f;
  for (int first = 0; first < n; first += 256) {
    tile[get_local_id(0)] = pos[first + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 256; j++) {
      float4 other = tile[j], d = other - me;
      float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
      a += other.w * inverse * inverse * inverse * d;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  acc[get_global_id(0)] = a;
}
