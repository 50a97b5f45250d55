// args: --global 16777216 --local 256 --arg dt=0.01
// buffers: particles=16777216
// The same, in structs with much else.
typedef struct {
  float x, y, z, mass, vx, vy, vz, charge, history[12];
} Particle;
kernel void particles_fat(global Particle *particles, float dt) {
  global Particle *p = particles + get_global_id(0);
  p->x += dt * p->vx;
  p->y += dt * p->vy;
  p->z += dt * p->vz;
}
