kernel void broken(void) { undeclared = 1; }
