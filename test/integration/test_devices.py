"""What each built-in target refuses, and what its compiler predefines."""

import pytest
from conftest import lint, run, write

NVIDIA = {"nvidia-h100", "nvidia-ada"}
AMD = {"amd-cdna", "amd-rdna"}
OLD = {"apple-m1", "intel-gen7.5"}
INTEL = {"intel-gen9", "intel-arc"}
ALL = NVIDIA | AMD | OLD | INTEL | {"adreno", "arm-mali", "cpu", "generic", "intel-fpga"}
UNIFORM_ONLY = NVIDIA | OLD | {"cpu"}

HEAD = "kernel void k(global int *a)"
ID = "(get_global_id(2) * get_global_size(1) + get_global_id(1)) * 1024 + get_global_id(0)"
PLAIN = f"{HEAD} {{ a[{ID}] = 1; }}\n"
REQUIRED = f"__attribute__((reqd_work_group_size(512, 1, 1))) {PLAIN}"
TABLE = "constant int t[%d] = {1};\n" + HEAD + "{ a[get_global_id(0)] = t[*a & 1023]; }\n"
RAGGED = "--global=1000 --local=64"
ARM = "-cl-arm-non-uniform-work-group-size"


def findings(text, flags, targets):
    write({"k.cl": text})
    return lint("k.cl", "--fail-on=never", *flags.split(), *(f"--target={t}" for t in targets))[
        "findings"
    ]


def refusers(text, flags, rule):
    """One run for each target, since a fault that they share is reported once."""
    return {
        target
        for target in ALL
        if any(
            f["severity"] == "error" for f in findings(text, f"{flags} --select={rule}", [target])
        )
    }


@pytest.mark.parametrize(
    ("text", "flags", "targets"),
    [
        (PLAIN, "--local=256", set()),
        (PLAIN, "--local=512", AMD | {"apple-m1", "intel-gen9"}),
        (REQUIRED, "--local=512", {"apple-m1", "intel-gen9"}),
        (PLAIN, "--local=1,1,64", set()),
        (PLAIN, "--local=1,1,128", NVIDIA),
        (PLAIN, RAGGED, ALL),
        (PLAIN, f"{RAGGED} -cl-std=CL3.0", UNIFORM_ONLY),
        (PLAIN, f"{RAGGED} -cl-std=CL2.0 -cl-uniform-work-group-size", ALL),
        (PLAIN, f"{RAGGED} {ARM}", UNIFORM_ONLY),
    ],
)
def test_launch_limits(text, flags, targets):
    assert refusers(text, flags, "work-group-size") == targets


@pytest.mark.parametrize(("length", "targets"), [(16383, set()), (16385, NVIDIA)])
def test_constant_tables(length, targets):
    assert refusers(TABLE % length, "", "constant-memory-limit") == targets


def test_constant_tables_add_up_and_arguments_do_not_count():
    flags = "--select=constant-memory-limit"
    two = "constant int u[12288] = {2};\n" + (TABLE % 12288).replace("= t[", "= u[*a & 7] + t[")
    (found,) = findings(two, flags, ["nvidia-ada"])
    assert "96 KiB" in found["message"]
    text = "kernel void k(global int *a, constant int *t) { a[get_global_id(0)] = t[*a & 7]; }"
    assert not findings(text, f"{flags} --buffer=t=65536", ["nvidia-ada"])


@pytest.mark.parametrize(
    ("text", "flags", "targets"),
    [
        (PLAIN, "", set()),
        (PLAIN, "-cl-std=CL2.0", OLD),
        (PLAIN, "-cl-std=CL3.0", OLD),
        (
            "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
            "kernel void k(global half *a) { a[get_global_id(0)] *= (half)2; }",
            "",
            OLD | {"cpu"},
        ),
        (
            HEAD + "{ a[get_global_id(0)] = get_num_sub_groups(); }",
            "-cl-std=CL2.0",
            OLD | NVIDIA | {"intel-fpga"},
        ),
        (
            "kernel void k(write_only pipe int p) { int v = 1; write_pipe(p, &v); }",
            "-cl-std=CL2.0",
            OLD | NVIDIA | {"cpu", "intel-arc"},
        ),
        (
            HEAD + "{ enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *a = 1; }); }",
            "-cl-std=CL2.0",
            OLD | INTEL | {"cpu"},
        ),
        (
            "float4 get(const float *p) { return vload4(0, p); }\n"
            "kernel void k(global float *a, global atomic_int *n) {\n"
            "  vstore4(get(a), get_global_id(0) + 1, a); atomic_fetch_add(n, 1); }",
            "-cl-std=CL2.0",
            OLD,
        ),
    ],
)
def test_features(text, flags, targets):
    assert refusers(text, flags, "non-portable") == targets


def test_each_lack_is_named_and_the_language_once():
    text = PLAIN + "kernel void wide(global atomic_long *a) { atomic_fetch_add(a, 1L); }"
    found = findings(text, "-cl-std=CL2.0 --select=non-portable", ["apple-m1"])
    assert sorted(f["message"].split(" uses ")[1] for f in found) == [
        "64-bit atomics, which apple-m1 lacks",
        "OpenCL C 2.0 or later, which apple-m1 lacks",
    ]


@pytest.mark.parametrize(
    ("condition", "flags", "targets"),
    [
        ("__OPENCL_VERSION__ == 120", "", OLD | {"intel-fpga"}),
        ("__OPENCL_VERSION__ == 200", "-cl-std=CL3.0", AMD),
        ("__OPENCL_C_VERSION__ == 120", "", ALL),
        ("__OPENCL_C_VERSION__ == 310", "-cl-std=CL3.1", ALL),
        ("defined __SPIR__", "", INTEL),
        ("defined __NVPTX__", "", NVIDIA),
        ("defined cl_intel_subgroups_char", "", INTEL),
        ("defined __opencl_c_pipes", "-cl-std=CL3.0", ALL - UNIFORM_ONLY - {"intel-arc"}),
        ("defined __opencl_c_generic_address_space", "-cl-std=CL3.0", ALL - NVIDIA - OLD),
        ("defined cl_khr_fp16", "", ALL - UNIFORM_ONLY),
        ("__AMDGCN_WAVEFRONT_SIZE == 32", "", {"amd-rdna"}),
    ],
)
def test_macros(condition, flags, targets):
    text = f"#if {condition}\n{HEAD} {{ if (get_local_id(0)) barrier(0); }}\n#endif\n"
    text += "kernel void other(void) {}"
    assert refusers(text, f"{flags} --local=64", "barrier-divergence") == targets


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ("--select=correctness", True),
        ("--select=performance", True),
        ("--ignore=performance", True),
        ("--select=portability", False),
        ("--select=correctness --ignore=work-group-size", False),
    ],
)
def test_a_failing_launch_is_a_matter_of_correctness(flags, shown):
    found = findings(PLAIN, f"{RAGGED} {flags}", ["generic"])
    assert any("would fail" in f["help"] for f in found) == shown


def test_a_wasteful_launch_is_not():
    launch = "--global=1024,4096 --local=8,1"
    assert "work-group-size" in {f["rule"] for f in findings(PLAIN, launch, ["generic"])}
    assert not findings(PLAIN, f"{launch} --select=correctness", ["generic"])


def test_a_table_that_does_not_fit_is_unless_portability_is_ignored():
    def rules(flags):
        return {f["rule"] for f in findings(TABLE % 32768, flags, ["nvidia-h100"])}

    assert "constant-memory-limit" in rules("--select=correctness")
    assert "constant-memory-limit" not in rules("--ignore=portability")


@pytest.mark.parametrize(
    "options",
    [
        "-save-temps -save-temps=dump -Wno-unused-variable -O3 -fno-bin-source",
        "-qcom-accelerate-16-bit -cl-intel-256-GRF-per-thread -cl-kernel-arg-info",
        "-cl-nv-maxrregcount 32 -cl-nv-opt-level=3 -mllvm --amdgpu-early-inline-all",
    ],
)
def test_vendors_options_are_accepted(options):
    write({"k.cl": "#ifndef LAST\n#error\n#endif\n" + PLAIN})
    done = run("kernlint", "k.cl", "--no-recover", f"--build-options={options} -DLAST", status=0)
    assert "option" not in done.stderr


def test_the_language_may_be_given_as_for_amd():
    write({"k.cl": "template <class T> T twice(T x) { return 2 * x; }\n" + PLAIN})
    run("kernlint", "k.cl", "--no-recover", status=2)
    run("kernlint", "k.cl", "--no-recover", "--build-options=-x clc++ -cl-std=CL1.2", status=0)


def test_a_misspelt_option_is_named():
    write({"k.cl": PLAIN})
    said = run("kernlint", "k.cl", "--build-options=-cl-fast-relaxd-math", status=0).stderr
    assert (
        "unknown build option '-cl-fast-relaxd-math'; did you mean '-cl-fast-relaxed-math'" in said
    )
