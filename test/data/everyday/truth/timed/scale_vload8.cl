// args: --global 8388608 --local 256
// buffers: in=67108864 out=67108864
// The same, through vload8.
kernel void scale_vload8(global const float *in, global float *out) {
  vstore8(3.0f * vload8(get_global_id(0), in), get_global_id(0), out);
}
