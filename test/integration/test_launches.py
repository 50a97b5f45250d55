"""What users can say about a launch, in flags, comments and the configuration; and what hosts say."""

import json
from pathlib import Path

import pytest
from conftest import lint, loud, run, write

VIEW = """#define TILE 16
#define ROUND_UP(n, step) (((n) + (step) - 1) / (step) * (step))
typedef struct { float gain; long pitch[2]; int2 size; } View;
kernel void k(global float *out, View view, int n, int axis, int4 box) {
  out[get_global_id(0) * view.pitch[1] + view.size.y + box.z] = view.gain;
  out[get_global_id(0) * view.pitch[axis]] = n;
}
"""
STATED = ["view.pitch[1]=4", "view.size=0,8", "box.z=0", "axis=1"]
FLAGS = ["--global=1024", "--local=64", *(f"--arg={each}" for each in STATED)]
TABLE = """[[launch]]
kernel = "k"
global = "64 * TILE"
local = ["4 * TILE"]
args = { "view.pitch[1]" = 4, view.size = [0, 8], box.z = 0, axis = "TILE / 16" }
"""


def kernel(*arguments):
    (only,) = lint("report", "--target=nvidia-h100", *arguments)["kernels"]
    return only


@pytest.mark.parametrize("where", ["flags", "comment", "configuration"])
def test_members_can_be_stated(where):
    comment = f"// kernlint: {' '.join(FLAGS)}\nkernel" if where == "comment" else "kernel"
    write({"k.cl": VIEW.replace("kernel", comment)})
    if where == "configuration":
        write({".kernlint.toml": TABLE})
    found = kernel("k.cl", *(FLAGS if where == "flags" else []))
    assert found["assumed_values"] == []
    assert [(each["basis"], each["predicted"]["transactions"]) for each in found["accesses"]] == [
        ("exact", 512),
        ("exact", 512),
    ]


def test_a_member_that_is_not_stated_is_a_named_stand_in():
    write({"k.cl": VIEW})
    found = kernel("k.cl")
    assert found["accesses"][0]["stride"] == "4 * view.pitch[1]"
    assert "view.size.y = 0" in found["assumed_values"]


@pytest.mark.parametrize(
    ("size", "value"),
    [
        ("ROUND_UP(n, TILE),2", [1008, 2]),
        ("n*TILE/4", [4000]),
        ("view.size.y * sizeof(View)", [256]),
        ("n > 10 ? n - 8 : 1, box.y", [992, 2]),
        ("axis", [500]),
    ],
)
def test_sizes_are_c_expressions(size, value):
    write({"k.cl": VIEW})
    given = ["--arg=n=1000", "--arg=view.size=1,8", "--arg=box=1,2,3,4", "--arg=axis=n/2"]
    assert kernel("k.cl", "--global", size, *given)["launch"]["global"] == value


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--global=n*2", "give --arg n=VALUE"),
        ("--global=TIEL", "undeclared identifier 'TIEL'"),
        ("--global=TILE-16", "'0' is not a size"),
        ("--global=TILE/0", "not a constant number"),
        ("--global=1);}void f(){(1", "cannot hold ';'"),
        ("--arg=n=n+1", "in terms of itself"),
        ("--arg=view.pich[1]=4", "did you mean 'view.pitch[1]'"),
        ("--offset=-1", "not an offset"),
        ("--sub-group=24", "not a power of two"),
        ("--image=out=8x8", "no kernel has an image argument"),
        ("--image=out=8x8:rgbx", "not a set of channels"),
    ],
)
def test_a_bad_launch_names_its_cause(option, cause):
    write({"k.cl": VIEW})
    assert cause in run("kernlint", "k.cl", option, status=2).stderr


SHIFTED = """kernel void k(global const float *in, global float *out) {
  size_t i = get_global_id(0);
  out[i - get_global_offset(0)] = in[i - 1];
}
"""


@pytest.mark.parametrize(("offset", "lines"), [(0, [3]), (1, []), (2, [3])])
def test_ids_start_at_the_offset(offset, lines):
    write({"k.cl": SHIFTED})
    given = ["--global=64", "--local=32", "--buffer=in=64", "--buffer=out=64", f"--offset={offset}"]
    assert [each[3] for each in loud(lint("k.cl", "--select=correctness", *given))] == lines


def test_a_run_has_the_offset_too():
    write({"k.cl": SHIFTED})
    given = ["--global=64", "--local=32", "--offset=9", "--device=pocl", "--all"]
    (found,) = lint("confirm", "k.cl", *given)["kernels"]
    assert found["launch"]["offset"] == [9]
    assert [each["measured"]["transactions"] for each in found["accesses"]] == [8, 8]


def test_an_image_has_its_stated_size_and_format():
    write(
        {
            "k.cl": """kernel void k(write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.y >= get_image_height(to))
    return;
  barrier(CLK_GLOBAL_MEM_FENCE);
  write_imagef(to, at, 1);
}"""
        }
    )
    given = ["k.cl", "--global=4096,4096", "--local=16,16", "--select=correctness"]
    assert loud(lint(*given, "--image=to=4096x4096")) == []
    assert loud(lint(*given, "--image=to=4096x4090")) == [
        ("barrier-divergence", "error", "k.cl", 5)
    ]
    wide, narrow = (
        kernel(*given, f"--image=to=4096x4096:{form}")["terms"]["memory"]
        for form in ("4:float", "CL_RG:CL_UNORM_INT16")
    )
    assert wide == pytest.approx(4 * narrow, rel=0.05)


def test_giving_up_on_data_is_the_rare_case():
    body = (
        "kernel void k(global const int *done, global float *out) {\n  int i = get_global_id(0);\n"
    )
    for rest, share in [
        ("if (done[i] == 1) return;\nout[i] = 1;", 1),
        ("if (done[i] == 1) out[i] = 1;", 0.5),
    ]:
        write({"k.cl": body + rest + "\n}"})
        stores = kernel("k.cl", "--global=65536", "--local=256")["accesses"][1]
        assert stores["predicted"]["requests"] == 2048 * share


ROWS = """kernel void mirror(global float *data, local float *row, int width) {
  int x = get_local_id(0), at = (get_group_id(1) + get_local_id(1)) * width + x;
  row[x] = data[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[at] = row[get_local_size(0) - 1 - x];
}
"""
HOST = """void run(cl_program program, cl_command_queue queue, size_t *global) {
  cl_kernel mirror = clCreateKernel(program, "mirror", NULL);
  size_t local[2] = {SHAPE};
  clEnqueueNDRangeKernel(queue, mirror, 2, NULL, global, local, 0, NULL, NULL);
}
"""


@pytest.mark.parametrize(
    ("shape", "found"), [([48, 1], []), ([48, 2], [("write-race", "warning", "k.cl", 3)])]
)
def test_the_host_proposes_the_launch(shape, found):
    write({"k.cl": ROWS, "host.c": HOST.replace("SHAPE", json.dumps(shape)[1:-1])})
    result = lint("report", "k.cl", "--select=correctness")
    launch = result["kernels"][0]["launch"]
    assert (launch["local"], launch["assumed"], loud(result)) == (shape, True, found)
    run("kernlint", "init")
    assert f"# local = {shape}" in Path(".kernlint.toml").read_text()


def test_a_requirement_can_be_enforced_by_a_fix():
    write({"k.cl": ROWS})
    run("kernlint", "fix", "--unsafe", "--select=launch-requirement", "k.cl")
    assert "reqd_work_group_size(16, 1, 1)" in Path("k.cl").read_text()
    assert lint("k.cl", "--select=correctness")["findings"] == []


def test_init_is_short_and_names_the_target_that_the_code_points_to():
    text = "#pragma OPENCL EXTENSION cl_qcom_reqd_sub_group_size : enable\n"
    text += "kernel void k{0}(global float *out) {{ out[get_global_id(0) * 16] = GAIN{0}; }}"
    write({f"k{n}.cl": text.format(n) for n in range(40)})
    run("kernlint", "init")
    lines = Path(".kernlint.toml").read_text().splitlines()
    assert 'targets = ["adreno"]' in lines
    assert len(lines) < 60
    assert lint(".")["target"] == "adreno"


def test_a_trace_tells_the_trips_of_a_goto_loop_apart():
    write(
        {
            "k.cl": """kernel void k(global int *out) {
  int row = 0;
again:
  out[row * 4096 + get_global_id(0)] = row;
  if (++row < 3)
    goto again;
}"""
        }
    )
    (found,) = lint("confirm", "--all", "--device=pocl", "k.cl", "--global=64", "--local=64")[
        "kernels"
    ]
    assert found["accesses"][0]["measured"] == {"requests": 6, "transactions": 24, "ideal": 24}
