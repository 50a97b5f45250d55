// args: --global 2048,2048 --local 16,16 --arg n=256
// buffers: atoms=256 grid=4194304
// Coulomb sums in double.
kernel void potential(global const double4 *atoms, global double *grid, int n) {
  double x = get_global_id(0) * 0.01, y = get_global_id(1) * 0.01, sum = 0.0;
  for (int k = 0; k < n; k++) {
    double4 atom = atoms[k];
    sum +=
        atom.w / sqrt((x - atom.x) * (x - atom.x) + (y - atom.y) * (y - atom.y) + atom.z * atom.z);
  }
  grid[get_global_id(1) * get_global_size(0) + get_global_id(0)] = sum;
}
