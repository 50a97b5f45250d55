// args: --global 4194304 --local 256 --arg features=16 --arg count=8
// buffers: points=67108864 centres=1024 nearest=4194304
// The same, with a point's features side by side.
kernel void nearest_rows(global const float *points, global const float *centres,
                         global int *nearest, int features, int count) {
  int i = get_global_id(0), best = 0;
  float least = INFINITY;
  for (int c = 0; c < count; c++) {
    float sum = 0.0f;
    for (int f = 0; f < features; f++) {
      float d = points[i * features + f] - centres[c * features + f];
      sum += d * d;
    }
    if (sum < least) {
      least = sum;
      best = c;
    }
  }
  nearest[i] = best;
}
