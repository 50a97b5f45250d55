// args: --global 33554432 --local 256 --arg rate=0.02 --arg sigma=0.3
// buffers: spot=33554432 strike=33554432 years=33554432 call=33554432
// The same, with double literals.
float normal(float d) {
  float k = 1.0 / (1.0 + 0.2316419 * fabs(d));
  float tail =
      0.39894228 * exp(-0.5 * d * d) * k *
      (0.31938153 + k * (-0.35656378 + k * (1.78147794 + k * (-1.82125598 + k * 1.33027443))));
  return d > 0.0 ? 1.0 - tail : tail;
}
kernel void options_literal(global const float *spot, global const float *strike,
                            global const float *years, global float *call, float rate,
                            float sigma) {
  int i = get_global_id(0);
  float s = spot[i], k = strike[i], t = years[i], spread = sigma * sqrt(t);
  float d = (log(s / k) + (rate + 0.5 * sigma * sigma) * t) / spread;
  call[i] = s * normal(d) - k * exp(-rate * t) * normal(d - spread);
}
