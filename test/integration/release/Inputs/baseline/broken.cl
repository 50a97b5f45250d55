kernel void broken(void) { ) }
