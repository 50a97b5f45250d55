void build(void) { s = "kernel void piece(global int *out) {"; s += body; }
