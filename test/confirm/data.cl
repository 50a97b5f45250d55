// Real data is counted and replayed alike, and takes away a finding that rested on a guess at it.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: python3 -c "import struct; open('one', 'wb').write(struct.pack('i', 1)); \
// RUN:   save = lambda name, head: open(name, 'wb').write(b'\x93NUMPY\x01\x00' + struct.pack('H', len(head)) \
// RUN:     + head + struct.pack('256i', *range(0, 512, 2))); \
// RUN:   save('even.npy', b\"{'descr': '<i4', 'fortran_order': False, 'shape': (256,), }\"); \
// RUN:   save('real.npy', b\"{'descr': '<f4', }\"); save('big.npy', b\"{'descr': '>i4', }\")"
// DEFINE: %{confirm} = kernlint confirm %s --device pocl --global 256 --local 64 --select uncoalesced-access --fail-on note
// RUN: %exits(1) %{confirm}
// RUN: %{confirm} --all --buffer stride=@one --buffer index=@even.npy | FileCheck %s
// CHECK: arguments in[{{[0-9]+}}], index[256] from even.npy, stride[1] from one, out[
// CHECK: in[index[gid]] global load 8 (4) 8 (4)
// CHECK: out[gid * *stride] global store 4 (4) 4 (4)
kernel void k(global const float *in, global const int *index, global const int *stride, global float *out) {
  int gid = get_global_id(0);
  out[gid * *stride] = in[index[gid]];
}
// RUN: printf abc > odd && (set +x; %exits(2) %{confirm} --buffer index=@real.npy && %exits(2) %{confirm} --buffer index=@big.npy \
// RUN:   && %exits(2) %{confirm} --buffer index=@odd && %exits(2) %{confirm} --buffer indx=@one \
// RUN:   && %exits(2) kernlint %s --buffer index=@odd) 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: real.npy holds 32-bit floats, and the kernel takes 32-bit integers
// BAD: big.npy: only arrays of plain little-endian numbers
// BAD: odd is not a whole number of 4-byte elements
// BAD: did you mean 'index'?
// BAD: odd is not a whole number of 4-byte elements
