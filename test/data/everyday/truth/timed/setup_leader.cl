// args: --global 16777216 --local 256 --arg n=64
// buffers: data=16777216
// The same, where the first work-item does it for its group.
kernel void setup_leader(global float4 *data, int n) {
  local float shared;
  if (get_local_id(0) == 0) {
    float gain = 1.0f;
    for (int k = 0; k < n; k++)
      gain = 0.5f * gain + 0.25f;
    shared = gain;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] *= shared;
}
