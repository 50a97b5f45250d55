// args: --global 16777216 --local 256 --arg n=16777216 --arg dt=0.01
// buffers: position=50331648 velocity=50331648
// Moves particles that are kept in six arrays.
kernel void particles_arrays(global float *position, global const float *velocity, int n,
                             float dt) {
  int i = get_global_id(0);
  for (int k = 0; k < 3; k++)
    position[k * n + i] += dt * velocity[k * n + i];
}
