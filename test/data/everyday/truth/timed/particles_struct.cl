// args: --global 16777216 --local 256 --arg dt=0.01
// buffers: particles=16777216
// Moves particles that are kept in structs.
typedef struct {
  float x, y, z, vx, vy, vz;
} Particle;
kernel void particles_struct(global Particle *particles, float dt) {
  global Particle *p = particles + get_global_id(0);
  p->x += dt * p->vx;
  p->y += dt * p->vy;
  p->z += dt * p->vz;
}
