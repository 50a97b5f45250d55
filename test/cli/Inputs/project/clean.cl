kernel void clean(global float *data) { data[get_global_id(0)] = 0; }
