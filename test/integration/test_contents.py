"""The analysis, given what buffers hold."""

import json
import random
from array import array
from pathlib import Path

import pytest
from conftest import lint, loud, record_script, run, write

GATHER = """kernel void k(global const float *in, global const int *index, global float *out) {
  out[get_global_id(0)] = in[index[get_global_id(0)]];
}"""
ITEMS = 1 << 18


def report(source, *flags, **contents):
    """Each keyword is a buffer: a list of integers or of floats, or bytes."""
    write({"k.cl": source})
    for name, data in contents.items():
        kind = "f" if isinstance(data[0], float) else "i"
        write({name: data if isinstance(data, bytes) else array(kind, data).tobytes()})
        flags += (f"--buffer={name}=@{name}",)
    return lint("report", "k.cl", "--target=nvidia-h100", *flags)


def counts(result, text):
    (found,) = (
        each.get("predicted") for each in result["kernels"][0]["accesses"] if each["text"] == text
    )
    return found and (found["requests"], found["transactions"])


def rules(result):
    return [each[:2] for each in loud(result)]


def test_a_gather_is_counted_and_judged():
    launch = (f"--global={ITEMS}", "--local=256")
    blind = report(GATHER, *launch)
    assert counts(blind, "in[index[get_global_id(0)]]") is None
    assert blind["kernels"][0]["lower_bound"]
    ordered = report(GATHER, *launch, index=list(range(ITEMS)))
    assert counts(ordered, "in[index[get_global_id(0)]]") == (ITEMS // 32, ITEMS // 8)
    assert "uncoalesced-access" not in str(ordered["findings"])
    assert (ordered["kernels"][0]["contents"], ordered["kernels"][0]["lower_bound"]) == (
        ["index"],
        False,
    )
    apart = report(
        GATHER, *launch, index=[16 * i for i in random.Random(1).sample(range(ITEMS), ITEMS)]
    )
    assert counts(apart, "in[index[get_global_id(0)]]") == (ITEMS // 32, ITEMS)
    assert rules(apart) == [("uncoalesced-access", "warning")]
    assert "the given data sends" in str(apart["findings"])


@pytest.mark.parametrize(("last", "found"), [(63, []), (64, [("global-out-of-bounds", "error")])])
def test_an_index_past_the_end(last, found):
    flags = ("--global=64", "--local=64", "--buffer=in=64", "--select=correctness")
    assert rules(report(GATHER, *flags, index=[*range(63), last])) == found


@pytest.mark.parametrize(("places", "races"), [(range(64), False), ([*range(63), 5], True)])
def test_a_scatter_races_only_where_indices_repeat(places, races):
    source = "kernel void k(global const int *to, global int *out) { out[to[get_local_id(0)]] = get_local_id(0); }"
    result = report(source, "--global=64", "--local=64", "--select=correctness", to=list(places))
    assert [rule for rule, _ in rules(result)] == (["write-race"] if races else [])


def test_a_loop_runs_as_long_as_its_data_says():
    source = """kernel void k(global const int *start, global const float *in, global float *out) {
      float sum = 0;
      for (int j = start[get_global_id(0)]; j < start[get_global_id(0) + 1]; ++j)
        sum += in[j];
      out[get_global_id(0)] = sum;
    }"""
    # One row in each warp has 100 entries, and the others have one.
    start = [i + 99 * ((i + 31) // 32) for i in range(129)]
    result = report(source, "--global=128", "--local=64", start=start)
    assert counts(result, "in[j]")[0] == 4 * 100
    assert "divergent-loop" in str(result["findings"])
    assert result["kernels"][0]["limits"] == []


def test_data_is_followed_through_local_and_private_memory():
    source = """kernel void k(global const int *keys, global const float *in, global float *out) {
      local int shared[32];
      int own[2];
      shared[31 - get_local_id(0)] = keys[get_local_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      own[get_local_id(0) & 1] = shared[get_local_id(0)];
      own[~get_local_id(0) & 1] = 0;
      out[get_local_id(0)] = in[own[0]];
    }"""
    result = report(source, "--global=32", "--local=32", keys=[8 * i for i in range(32)])
    assert counts(result, "in[own[0]]") == (1, 17)


def test_what_the_kernel_has_overwritten_is_not_the_old_data():
    source = """kernel void k(global int *index, global const int *other, global float *out) {
      index[get_global_id(0)] = NEW;
      out[index[get_global_id(0)]] = 1;
    }"""
    flags = ("--global=32", "--local=32", "--buffer=out=64", "--select=correctness")
    known = report(source, "-DNEW=2*get_global_id(0)", *flags, index=[999] * 32)
    assert (counts(known, "out[index[get_global_id(0)]]"), rules(known)) == ((1, 8), [])
    unknown = report(source, "-DNEW=other[get_global_id(0)]", *flags, index=[999] * 32)
    assert (counts(unknown, "out[index[get_global_id(0)]]"), rules(unknown)) == (None, [])


def test_a_barrier_that_other_data_would_need_is_kept():
    source = """kernel void k(global const int *from, global float *out) {
      local float t[64];
      t[get_local_id(0)] = out[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = t[from[get_local_id(0)]];
    }"""
    result = report(source, "--global=64", "--local=64", **{"from": list(range(64))})
    assert "redundant-barrier" not in str(result["findings"])


@pytest.mark.parametrize(
    ("sampler", "step", "sectors"),
    [
        ("CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST", "1", 8),
        ("CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR", "0.5f", 15),
        ("CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST", "0.25f", 4),
    ],
)
def test_pixels_are_read_through_their_sampler(sampler, step, sectors):
    source = """kernel void k(read_only image2d_t map, sampler_t how, global float *out) {
      int at = round(255 * read_imagef(map, how, (float2)(get_global_id(0) * STEP, 0)).y);
      out[at] = 1;
    }"""
    pixels = bytes(channel for x in range(8) for channel in (7, 16 * x))
    flags = ("--global=32", "--local=32", "--image=map=8x1:rg:unorm_int8", f"--arg=how={sampler}")
    assert counts(report(source, *flags, f"-DSTEP={step}", map=pixels), "out[at]") == (1, sectors)


def test_a_swap_is_retried_as_often_as_it_is_contended():
    source = """kernel void k(global const int *bin, volatile global int *sums) {
      volatile global int *sum = sums + bin[get_global_id(0)];
      int seen;
      do seen = *sum; while (atomic_cmpxchg(sum, seen, seen * 3 + 1) != seen);
    }"""
    flags = ("--global=4096", "--local=256")
    alone = report(source, *flags, bin=list(range(4096)))
    assert counts(alone, "*sum") == (128, 512)
    assert "atomic-contention" not in str(alone["findings"])
    # 256 work-items want each of 16 bins, and one gets through in each round.
    crowded = report(source, *flags, bin=[i % 16 for i in range(4096)])
    assert "tries 128 times" in str(crowded["findings"])
    assert ("atomic-contention", "warning") in rules(crowded)


def test_an_image_needs_its_format():
    source = "kernel void k(read_only image2d_t map) {}"
    assert "needs --image map=" in report(source, map=b"1234")["files"][0]["reason"]
    short = report(source, "--image=map=2x1:1:float", map=b"1234")
    assert "holds 4 bytes, and the image has 8" in short["files"][0]["reason"]


SCRIPT = """
    index = holding(np.arange(4096, dtype=np.int32) * 8, cl.mem_flags.HOST_NO_ACCESS)
    secret = holding(np.full(1 << 15, 1234.5, np.float32))
    kernel = build().k
    for items in (4096, 2048):
        kernel(queue, (items,), (64,), secret, index, room(4096))
"""


def parts():
    return sorted(Path("run.json.contents").glob("*"))


def recorded_sectors(status):
    result = lint("report", "--launches=run.json", "--target=nvidia-h100", status=status)
    return counts(result, "in[index[get_global_id(0)]]"), result


def test_a_recording_keeps_what_steers_once_and_only_if_asked():
    write({"k.cl": GATHER})
    assert "kept 16 KiB" in record_script(SCRIPT, "--contents").stderr
    (part,) = parts()
    assert part.name.endswith("-16384.zst") and part.stat().st_size < 16384
    assert recorded_sectors(0)[0] == (128, 4096)
    replayed = lint("confirm", "--launches=run.json", "--all", "--target=nvidia-h100")
    measured = {each["text"]: each["measured"] for each in replayed["kernels"][0]["accesses"]}
    assert measured["in[index[get_global_id(0)]]"]["transactions"] == 4096
    record_script(SCRIPT)
    assert not Path("run.json.contents").exists()
    assert recorded_sectors(0)[0] is None


@pytest.mark.parametrize("harm", ["missing", "cut", "swapped", "elsewhere"])
def test_a_bad_part_fails_alone(harm):
    write({"k.cl": GATHER})
    record_script(SCRIPT, "--contents")
    (part,) = parts()
    if harm == "missing":
        part.unlink()
    elif harm == "elsewhere":
        write({"run.json": Path("run.json").read_text().replace(part.name, "../k.cl")})
    else:
        data = part.read_bytes()
        part.write_bytes(data[:99] if harm == "cut" else data[:99] + data[100:98:-1] + data[101:])
    sectors, result = recorded_sectors(2)
    assert (sectors, len(result["kernels"])) == (None, 2)
    (failed,) = (each for each in result["files"] if each["status"] == "failed")
    assert failed["path"].startswith("run.json.contents/")
    assert "less is known of 'k'" in failed["reason"]


def test_the_limit_and_an_open_user_event():
    write({"k.cl": GATHER})
    script = """
        kernel = build().k
        for value, length in ((0, 200_000), (1, 200_001)):
            kernel(queue, (64,), (64,), room(64), holding(np.full(length, value, np.int32)), room(64))
        gate = cl.UserEvent(context)
        kernel(queue, (128,), (64,), room(64), holding(np.zeros(128, np.int32)), room(128), wait_for=[gate])
        gate.set_status(cl.command_execution_status.COMPLETE)
    """
    said = record_script(script, "--contents", "--contents-limit=1").stderr
    assert "left out 1 buffer past the limit of 1 MiB" in said
    assert "could not be had 1 time" in said
    launches = json.loads(Path("run.json").read_text())["programs"][0]["launches"]
    assert ["contents" in each["arguments"][1] for each in launches] == [True, False, False]
    assert (
        "--contents"
        in run("kernlint", "record", "--contents-limit=1", "--", "true", status=2).stderr
    )
