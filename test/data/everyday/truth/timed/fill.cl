// args: --global 67108864 --local 1024
// buffers: out=67108864
// Sets every element.
kernel void fill(global float *out) { out[get_global_id(0)] = 1.0f; }
