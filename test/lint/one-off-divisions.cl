// RUN: %verify --select slow-arithmetic --target nvidia-h100 %s

// With a guessed launch, nobody knows how little else a work-item does.
kernel void once(global float *out, int across) {
  size_t plane = get_group_id(0) / across, row = get_group_id(1) % across; // note: slow-arithmetic
  out[(plane + row) * 256 + get_local_id(0)] = 1;
}
kernel void on_every_trip(global uint *out, uint slots) {
  uint hash = get_global_id(0), sum = 0;
  for (int step = 0; step < 256; ++step)
    sum += (hash = hash * 69069u + 1u) % slots; // warning: slow-arithmetic
  out[get_global_id(0)] = sum;
}
