// RUN: %verify --select correctness --global 65536 --local 64 %s
#define AT get_global_id(0)
#define ME get_local_id(0)

kernel void barrier_as_a_pause_for_all(global float *data, global float *out) {
  data[AT] *= 2;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[AT] = data[AT + 1]; // error: cross-group-race: work-item 0 of group 1 writes data[64]
}
kernel void reverse_in_place(global float *data) {
  data[AT] = data[get_global_size(0) - 1 - AT]; // error: cross-group-race: of group 1023
}
kernel void first_group_adds_up(global float *sums, global float *out) {
  if (ME == 0)
    sums[get_group_id(0)] = out[AT];
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_group_id(0) == 0)
    out[AT] = sums[ME]; // error: cross-group-race
}
kernel void second_phase_gathers(global float *charge, global const int *pair, global float *out) {
  charge[AT] = out[AT];
  out[AT] = charge[pair[AT]]; // warning: cross-group-race: data that leads here
}
kernel void a_group_races_too(global float *data) {
  data[AT] = data[AT + 1]; // error: missing-barrier
}

kernel void stays_in_its_group(global float *data, global float *out) {
  data[AT] *= 2;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[AT] = data[AT ^ 63];
}
kernel void reads_the_other_half(global float *data) { data[AT] += data[AT + get_global_size(0)]; }
kernel void halves_that_an_argument_parts(global float *data, int apart) { data[AT] += data[AT + apart]; }
kernel void gathers_another_field(global float2 *body, global const int *pair) {
  body[AT].x = body[pair[AT]].y;
}
kernel void pointer_jumping(global int *parent) { parent[AT] = parent[parent[AT]]; }
kernel void the_last_to_finish_adds_up(global float *sums, global int *done, global float *out) {
  if (ME == 0) {
    sums[get_group_id(0)] = 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    if (atomic_inc(done) == get_num_groups(0) - 1)
      out[0] = sums[0] + sums[1];
  }
}

kernel void lock_for_every_lane(volatile global int *lock, global int *sum) {
  while (atomic_xchg(lock, 1)) // warning: spin-wait: work-item 0 and work-item 1 run together
    ;
  atomic_add(sum, 1);
  atomic_xchg(lock, 0);
}
kernel void waits_for_all_groups(volatile global int *arrived) {
  if (ME == 0) {
    atomic_inc(arrived);
    while (atomic_add(arrived, 0) < get_num_groups(0)) // warning: spin-wait: another group
      ;
  }
}
kernel void waits_for_the_group_before(volatile global int *ready) {
  if (ME == 0) {
    if (get_group_id(0) > 0)
      while (!atomic_or(ready + get_group_id(0) - 1, 0)) // warning: spin-wait: another group
        ;
    atomic_xchg(ready + get_group_id(0), 1);
  }
}

kernel void lock_for_one_lane(volatile global int *lock, global int *sum) {
  if (ME == 0) {
    while (atomic_cmpxchg(lock, 0, 1))
      ;
    atomic_add(sum, 1);
    atomic_xchg(lock, 0);
  }
}
kernel void lock_given_back_inside(volatile global int *lock, global int *sum) {
  for (bool done = false; !done;)
    if (!atomic_cmpxchg(lock, 0, 1)) {
      atomic_add(sum, 1);
      atomic_xchg(lock, 0);
      done = true;
    }
}
kernel void gives_up(volatile global int *lock) {
  for (int tries = 0; tries < 100 && atomic_xchg(lock, 1); ++tries)
    ;
  atomic_xchg(lock, 0);
}
kernel void retries_with_a_new_value(volatile global int *best, int mine) {
  int old;
  do
    old = atomic_or(best, 0);
  while (atomic_cmpxchg(best, old, max(old, mine)) != old);
  atomic_inc(best + 1);
}
kernel void takes_work_from_a_counter(volatile global int *next) {
  while (atomic_inc(next) < 1000)
    ;
  atomic_inc(next + 1);
}
kernel void turns_by_ticket(volatile global int *tickets, volatile global int *ready) {
  if (ME == 0) {
    const int turn = atomic_inc(tickets);
    while (turn > 0 && !atomic_or(ready + turn - 1, 0))
      ;
    atomic_xchg(ready + turn, 1);
  }
}
kernel void waits_for_the_host(volatile global int *go) {
  while (!atomic_or(go, 0))
    ;
}
