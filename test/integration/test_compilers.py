"""What a compiler makes of a kernel: the optimiser, AMD's back end, and installed tools."""

import os
import re
import sys
from pathlib import Path

import pytest
from conftest import GOOD, lint, run, write

# AMD's back end allocates registers differently in each version, so this is kernlint's own.
CLANG = f"clang-{os.environ.get('LLVM', '19')}"
SUMS = """kernel void sums(global const float *in, global float *out, int n) {
  int id = get_global_id(0);
  float sum[COUNT] = {0};
  for (int k = 0; k < n; ++k) {
    float x = in[k * 65536 + id];
#pragma unroll
    for (int i = 0; i < COUNT; ++i) sum[i] = sum[i] * x + i;
  }
#pragma unroll
  for (int i = 0; i < COUNT; ++i) out[i * 65536 + id] = exp(sum[i]);
}
"""
QUADS = """kernel void quads(global const float *in, global float *out) {
  int i = get_global_id(0);
  out[i] = in[4 * i] * in[4 * i + 1] + in[4 * i + 2] * in[4 * i + 3];
}
"""
LAUNCH = ("--global=16777216", "--local=256")


def report(text, *flags):
    write({"k.cl": text})
    (only,) = lint("report", "k.cl", *flags)["kernels"]
    return only


def ocloc(script):
    write({"ocloc": f"#!{sys.executable}\nimport subprocess, sys\n{script}\n"})
    Path("ocloc").chmod(0o755)
    return "--compiler=./ocloc"


@pytest.mark.parametrize(("target", "processor"), [("amd-cdna", "gfx908"), ("amd-rdna", "gfx1030")])
@pytest.mark.parametrize("flags", [["-DCOUNT=8", "-cl-fast-relaxed-math"], ["-DCOUNT=100"]])
def test_amd_registers_are_clangs(target, processor, flags):
    built = report(SUMS, "--target", target, *flags)["compiled"]
    libraries = next(Path("/usr/lib").glob("*/amdgcn/bitcode"))
    remarks = run(
        *(CLANG, "-target", "amdgcn-amd-amdhsa", f"-mcpu={processor}", "-O3", "-S", *flags),
        *(f"--rocm-device-lib-path={libraries}", "-Rpass-analysis=kernel-resource-usage", "k.cl"),
        # Clang 22 expects newer libraries, with another ABI and without this constant.
        "-mcode-object-version=5",
        *("-Xclang", "-mlink-builtin-bitcode", "-Xclang", libraries / "oclc_daz_opt_off.bc"),
    ).stderr
    assert built["by"] == f"amdgpu {processor}"
    assert [str(built["registers"])] == re.findall(r" VGPRs: (\d+)", remarks)
    assert built["scratch_bytes"] == 0


def test_registers_limit_the_warps():
    for target, few, many in (("amd-cdna", 40, 4), ("nvidia-h100", 64, 8)):
        assert report(SUMS, "--target", target, "-DCOUNT=4", *LAUNCH)["warps_per_unit"] == few
        assert report(SUMS, "--target", target, "-DCOUNT=160", *LAUNCH)["warps_per_unit"] == many


@pytest.mark.parametrize(("count", "lanes"), [(4, 32), (32, 16), (90, 8)])
def test_intel_narrows_its_threads_to_fit(count, lanes):
    kernel = report(SUMS, "--target=intel-gen9", f"-DCOUNT={count}")
    assert kernel["compiled"]["lanes"] == kernel["active_lanes"] == lanes
    assert kernel["compiled"]["spill_bytes"] == 0


def test_a_processor_that_fails_falls_back_with_a_message():
    write({"board.toml": 'format_version = 1\nbase = "amd-cdna"\nprocessor = "gfx1"\n'})
    kernel = report(GOOD, "--target=board.toml")
    assert kernel["compiled"]["by"] == "estimate"
    assert "knows no processor 'gfx1'" in kernel["limits"][0]


@pytest.mark.parametrize(("target", "left"), [("amd-cdna", 0), ("arm-mali", 1), ("nvidia-h100", 1)])
def test_a_merge_holds_only_for_its_compiler(target, left):
    write({"k.cl": QUADS})
    assert len(lint("k.cl", "--select=narrow-access", "--target", target)["findings"]) == left


@pytest.mark.parametrize("flags", [(), LAUNCH, ("--target=intel-arc",)])
def test_check_and_report_find_the_same(flags):
    write({"k.cl": QUADS + SUMS.replace("COUNT", "200")})
    found = lint("k.cl", *flags)["findings"]
    assert found
    assert found == lint("report", "k.cl", *flags)["findings"]


def test_ocloc_tells_the_width_and_the_spills():
    info = """kernels:
  - name: fill
    execution_env: {grf_count: 128, simd_size: 8}
    per_thread_memory_buffers:
      - {type: scratch, usage: spill_fill_space, size: 2048}
"""
    write({"info": info, "info.s": '.section .ze_info\n.incbin "info"\n'})
    tool = ocloc(
        "assert sys.argv[sys.argv.index('-device') + 1] == 'acm-g10'\n"
        "folder = sys.argv[sys.argv.index('-out_dir') + 1]\n"
        "subprocess.run(['clang-19', '-c', 'info.s', '-o', folder + '/k'], check=True)"
    )
    assert report(GOOD, "--target=intel-arc", tool)["compiled"] == {
        "registers": None,
        "spill_bytes": 256,
        "scratch_bytes": 256,
        "lanes": 8,
        "by": "ocloc acm-g10",
    }


def test_a_tool_that_fails_is_named():
    kernel = report(GOOD, "--target=intel-arc", ocloc("sys.exit('no licence')"))
    assert kernel["compiled"]["by"] == "estimate"
    assert kernel["limits"][0].endswith("its registers are estimated: no licence")
    assert "no program" in run("kernlint", "k.cl", "--compiler=/no/ocloc", status=2).stderr
    assert "neither ocloc nor" in run("kernlint", "k.cl", "--compiler=nothing", status=2).stderr


def test_a_driver_is_asked():
    built = report(GOOD, "--target=cpu", "--compiler=pocl")["compiled"]
    assert built["by"] in run("kernlint", "devices").stdout
    assert built["registers"] is None
    assert built["scratch_bytes"] >= 0


def test_a_gain_that_only_the_model_vouches_for():
    write({"k.cl": SUMS, "card.toml": 'format_version = 1\nbase = "nvidia-h100"\n'})
    flags = ("-DCOUNT=2", "--global=256", "--arg=n=4096", "--select=low-occupancy")
    for target, level in (("nvidia-h100", "warning"), ("card.toml", "note")):
        (found,) = lint("k.cl", *flags, "--target", target)["findings"]
        assert found["severity"] == level
        assert ("is unchecked" in str(found["notes"])) == (level == "note")


def test_doubt_is_stated():
    checked, unchecked = (report(GOOD, *LAUNCH, "--target", t) for t in ("nvidia-h100", "arm-mali"))
    widths = []
    for kernel in (checked, unchecked):
        least, most = kernel["estimated_range"]
        assert least < kernel["estimated_seconds"] < most
        assert not kernel["lower_bound"]
        widths.append(most / least)
    assert widths[1] > 3 * widths[0]
    chase = "kernel void k(global int *a) { int i = get_global_id(0); while (a[i]) ++i; *a = i; }"
    assert report(chase)["lower_bound"]


def test_images_like_square_groups():
    text = """kernel void copy(read_only image2d_t in, write_only image2d_t out) {
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imagef(out, at, read_imagef(in, at));
    }"""
    square, row = (
        report(text, "--target=nvidia-h100", "--global=4096,4096", f"--local={shape}")["terms"]
        for shape in ("16,16", "256,1")
    )
    assert square["memory"] == pytest.approx(2 * 16 * 4096**2 / 2970e9)
    assert row["memory"] == pytest.approx(1.5 * square["memory"])


def test_halves_and_sub_groups():
    text = """#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    kernel void k(global T *a, int n) {
      T x = a[get_global_id(0)];
      for (int i = 0; i < 4096; ++i) x = STEP;
      a[get_global_id(0)] = x;
    }"""

    def terms(number, step):
        return report(text, "-cl-std=CL2.0", f"-DT={number}", f"-DSTEP={step}", *LAUNCH)["terms"]

    assert terms("half2", "x*x+x")["issue"] < 0.6 * terms("float2", "x*x+x")["issue"]
    assert terms("float", "sub_group_reduce_add(x)")["issue"] > 5 * terms("float", "x*x")["issue"]
    waits = (terms("float", f"({name}(0),x*x)") for name in ("sub_group_barrier", "barrier"))
    assert next(waits)["latency"] < next(waits)["latency"] / 2
