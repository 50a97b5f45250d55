// args: --global 16777216 --local 256 --arg dt=0.01
// buffers: position=50331648 velocity=50331648
// The same, in packed triples.
kernel void particles_packed(global float *position, global const float *velocity, float dt) {
  int i = get_global_id(0);
  vstore3(vload3(i, position) + dt * vload3(i, velocity), i, position);
}
