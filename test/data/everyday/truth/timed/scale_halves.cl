// args: --global 33554432 --local 256
// buffers: in=134217728 out=134217728
// The same bytes as halves.
kernel void scale_halves(global const ushort *in, global ushort *out) {
  int i = get_global_id(0);
  vstore_half4(0.5f * vload_half4(i, (global const half *)in), i, (global half *)out);
}
