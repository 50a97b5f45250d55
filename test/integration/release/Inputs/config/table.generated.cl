kernel void excluded(void) {}
