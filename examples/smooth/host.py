"""Smooths a signal and thins it out. It works out the kernels' macros and launches as it runs."""

from pathlib import Path

import numpy as np
import pyopencl as cl

SAMPLES, RATE_IN, RATE_OUT = 1 << 24, 48000, 3000

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
step = RATE_IN // RATE_OUT
sizes = {"group": min(256, queue.device.max_work_group_size), "radius": step // 2}
options = [f"-D{name.upper()}={value}" for name, value in sizes.items()]
source = Path(__file__).with_name("kernels.cl").read_text()
program = cl.Program(queue.context, source).build(options)

signal, smoothed, thinned = (
    cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, 4 * count)
    for count in (SAMPLES, SAMPLES, SAMPLES // step)
)
cl.enqueue_fill_buffer(queue, signal, np.float32(1), 0, signal.size)
program.smooth(queue, (SAMPLES,), (sizes["group"],), signal, smoothed, np.int32(SAMPLES))
program.thin(queue, (SAMPLES // step,), (sizes["group"],), smoothed, thinned, np.int32(step))
queue.finish()
