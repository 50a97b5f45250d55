"""A PyOpenCL program to try `kernlint record` on."""

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void darken(global float *image, int width, float factor) {
  int row = get_global_id(0), column = get_global_id(1);
  image[row * width + column] *= factor;
}
"""

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
image = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, 2048 * 2048 * 4)
darken = cl.Program(queue.context, SOURCE).build().darken
for _ in range(3):
    darken(queue, (2048, 2048), (32, 8), image, np.int32(2048), np.float32(0.5))
queue.finish()
