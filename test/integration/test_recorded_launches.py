"""Each part of a launch reaches the analysis as the host made it."""

import json
from pathlib import Path

import pytest
from conftest import lint, loud, record_script, run, write


def defects(*flags):
    result = lint("--launches", "run.json", "--select", "correctness", *flags)
    assert all(each["status"] == "analyzed" for each in result["files"])
    return [(rule, file, line) for rule, _, file, line in loud(result)]


def only_kernel(command="report", *flags):
    (kernel,) = lint(command, "--launches", "run.json", *flags)["kernels"]
    return kernel


def test_a_null_buffer():
    source = """kernel void k(global float *a, global const float *bias) {
      size_t i = get_global_id(0);
      if (bias) a[i] += bias[i];
    }"""
    write({"k.cl": source})
    record_script("build().k(queue, (1024,), (64,), room(1024), None)")
    assert defects() == []
    kernel = only_kernel("confirm", "--all", "--device=pocl")
    assert {each["predicted"]["requests"] for each in kernel["accesses"]} == {0}
    assert kernel["run"]["arguments"] == ["a[1024]", "bias = NULL"]
    assert "problem" not in kernel["run"]


SHIFTED = """kernel void k(global float *a, int first) {
  local float t[64];
  int i = get_global_id(0) - first;
  t[i] = a[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  a[i] = t[63 - i];
}"""


def test_an_offset():
    write({"k.cl": SHIFTED})
    record_script("build().k(queue, (64,), (64,), room(64), np.int32(128), global_offset=(128,))")
    assert defects() == []
    assert only_kernel()["launch"]["offset"] == [128]
    assert ("local-out-of-bounds", "k.cl", 4) in defects("--offset", "129")


def test_the_first_version_knew_no_offset():
    launch = {"kernel": "k", "count": 1, "global": [64], "local": [64], "has_offset": True}
    launch["arguments"] = [{"buffer": 256}, {"value": [128, 0, 0, 0]}]
    program = {"source": SHIFTED, "options": "", "folder": ".", "launches": [launch]}
    old = {"format_version": 1, "command": [], "folders": [], "programs": [program]}
    write({"k.cl": SHIFTED, "run.json": json.dumps(old)})
    assert defects() == []
    assert {each["basis"] for each in only_kernel()["accesses"]} == {"assumed"}
    assert {each["basis"] for each in only_kernel("report", "--offset=128")["accesses"]} == {
        "exact"
    }
    assert loud(lint("confirm", "--all", "--launches=run.json", "--select=correctness")) == []


def test_linked_units_keep_their_own_options_and_headers():
    kernel = """#include "tile.h"
    kernel void k(global float *a) {
      local float t[N];
      t[get_local_id(0)] = a[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      a[get_global_id(0)] = t[LAST - get_local_id(0)];
    }
    static int twice(void) { return 2; }"""
    write({"k.cl": kernel, "lib.cl": "static int twice(void) { return N; }"})
    script = """
        def text(source): return cl.Program(context, source)
        header = [("tile.h", text("#define LAST " + str(LAST)))]
        units = [text(open("k.cl").read()).compile("-DN=64", headers=header),
                 text(open("lib.cl").read()).compile("-DN=4")]
        cl.link_program(context, units).k(queue, (1024,), (64,), room(1024))
    """
    record_script(script.replace("(LAST)", "(63)"))
    assert defects() == []
    assert not Path("run.json#1").exists()
    record_script(script.replace("(LAST)", "(64)"))
    assert ("local-out-of-bounds", "k.cl", 6) in defects()


COPY = """kernel void k(global float *restrict a, global const float *restrict b) {
  a[get_global_id(0)] = b[get_global_id(0)];
}"""
PARTS = {
    "sub-buffers": "whole = room(4096); part = lambda at: whole[4 * at : 4 * (at + 1024)]",
    "shared": """whole = cl.csvm_empty(context, 4096, np.float32)
part = lambda at: cl.SVM(whole[at : at + 1024])""",
}


@pytest.mark.parametrize("parts", PARTS)
@pytest.mark.parametrize(("second", "overlap"), [(0, True), (512, True), (1024, False)])
def test_parts_of_one_buffer(parts, second, overlap):
    write({"k.cl": COPY})
    record_script(f"{PARTS[parts]}\nbuild().k(queue, (1024,), (64,), part(0), part({second}))")
    found = {rule for rule, _, _ in defects()}
    assert "aliased-restrict" in found if overlap else found == set()


def test_a_kernel_that_keeps_the_halves_of_one_buffer_apart():
    source = """kernel void k(global float *restrict a, global const float *restrict b, int half_way) {
      a += half_way;
      a[get_global_id(0)] = half_way ? b[get_global_id(0)] : a[get_global_id(0)];
    }"""
    write({"k.cl": source})
    record_script("both = room(128); build().k(queue, (64,), (64,), both, both, np.int32(64))")
    assert defects() == []


def test_shared_memory_has_its_length():
    write(
        {
            "k.cl": "kernel void k(global float *a, global float *b) { b[get_global_id(0)] = a[get_global_id(0) + 1]; }"
        }
    )
    record_script(
        "build().k(queue, (64,), (64,), cl.SVM(cl.csvm_empty(context, 64, np.float32)), room(64))"
    )
    assert ("global-out-of-bounds", "k.cl", 1) in defects()


def test_the_members_of_a_struct():
    source = """typedef struct { int first; int step[2]; float gain; } View;
    kernel void k(global float *a, View view) {
      a[view.first + get_global_id(0) * view.step[1]] = view.gain;
    }"""
    write({"k.cl": source})
    record_script("build().k(queue, (1024,), (64,), room(8192), np.array([0, 1, 8, 0], np.int32))")
    kernel = only_kernel()
    assert kernel["assumed_values"] == []
    assert kernel["accesses"][0]["predicted"] == {
        "requests": 32,
        "transactions": 1024,
        "ideal": 128,
    }


def test_images_and_samplers():
    source = """kernel void k(read_only image2d_t in, sampler_t how, global float *out) {
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      out[at.y * get_image_width(in) + at.x] = read_imagef(in, how, at).x;
    }"""
    write({"k.cl": source})
    script = """
        form = cl.ImageFormat(cl.channel_order.R, cl.channel_type.UNORM_INT8)
        image = cl.create_image(context, 0, form, shape=(64, 16))
        how = cl.Sampler(context, False, cl.addressing_mode.CLAMP, cl.filter_mode.FILTER)
        build().k(queue, (32, 16), (32, 1), image, how, room(LENGTH))
    """
    record_script(script.replace("FILTER", "NEAREST").replace("LENGTH", "1024"))
    (launch,) = json.loads(Path("run.json").read_text())["programs"][0]["launches"]
    assert launch["arguments"][:2] == [{"image": "64x16:r:unorm_int8"}, {"sampler": 0x14}]
    assert defects() == []
    record_script(script.replace("FILTER", "LINEAR").replace("LENGTH", "991"))
    assert defects() == [("global-out-of-bounds", "k.cl", 3), ("sampler-mismatch", "k.cl", 3)]


def test_the_time_is_shown_and_the_host_sees_no_profiling():
    write({"k.cl": "kernel void k(global float *a) { a[get_global_id(0)] = 1; }"})
    script = """
        assert queue.properties == 0
        kernel, data = build().k, room(1 << 16)
        for _ in range(20):
            kernel(queue, (1 << 16,), (64,), data)
    """
    record_script(script)
    seconds = only_kernel()["recorded"]["seconds"]
    assert seconds["launches"] == 15
    assert 0 < seconds["least"] <= seconds["median"] <= seconds["most"]
    device = only_kernel()["recorded"]["device"]
    assert (
        f"s on {device}\n" in run("kernlint", "report", "--launches=run.json", status=None).stdout
    )
    assert "recorded" not in only_kernel("report", "--global=128")
