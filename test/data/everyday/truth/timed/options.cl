// args: --global 33554432 --local 256 --arg rate=0.02 --arg sigma=0.3
// buffers: spot=33554432 strike=33554432 years=33554432 call=33554432
// Black-Scholes prices.
float normal(float d) {
  float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
  float tail =
      0.39894228f * exp(-0.5f * d * d) * k *
      (0.31938153f + k * (-0.35656378f + k * (1.78147794f + k * (-1.82125598f + k * 1.33027443f))));
  return d > 0.0f ? 1.0f - tail : tail;
}
kernel void options(global const float *spot, global const float *strike, global const float *years,
                    global float *call, float rate, float sigma) {
  int i = get_global_id(0);
  float s = spot[i], k = strike[i], t = years[i], spread = sigma * sqrt(t);
  float d = (log(s / k) + (rate + 0.5f * sigma * sigma) * t) / spread;
  call[i] = s * normal(d) - k * exp(-rate * t) * normal(d - spread);
}
