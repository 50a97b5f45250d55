// args: --global 16777216 --local 256 --arg n=64
// buffers: data=16777216
// Work after a set-up that every work-item does.
kernel void setup_shared(global float4 *data, int n) {
  float gain = 1.0f;
  for (int k = 0; k < n; k++)
    gain = 0.5f * gain + 0.25f;
  data[get_global_id(0)] *= gain;
}
