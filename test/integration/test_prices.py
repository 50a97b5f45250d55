"""Users' cost gates trust that a model's name stands for its prices."""

import json
import os
import shutil
from pathlib import Path

from conftest import ROOT, run

FOLDER = "test/integration/Inputs/prices"
REFRESH = f"tools/dev run {FOLDER} --write-baseline {FOLDER}/baseline.jsonl"


def costs(path):
    entries = [json.loads(line) for line in Path(path).read_text().splitlines() if line]
    return {(e["kernel"], e["target"]): e for e in entries if "seconds" in e}


def test_other_prices_need_another_model_name():
    shutil.copytree(ROOT / FOLDER, ".", dirs_exist_ok=True)
    run("kernlint", ".", "--write-baseline", "fresh.jsonl")
    kept, fresh = costs("baseline.jsonl"), costs("fresh.jsonl")
    assert kept
    same_model = [k for k in kept if k in fresh and kept[k].get("model") == fresh[k].get("model")]
    if (llvm := os.environ.get("LLVM", "19")) != "19":
        # Another optimiser really leaves other code, so its prices have their own name.
        assert {entry["model"].split("-")[-1] for entry in fresh.values()} == {f"llvm{llvm}"}
        assert fresh.keys() == kept.keys()
        return
    moved = [
        f"{key[0]} on {key[1]}: {kept[key]['seconds']} s, now {fresh[key]['seconds']} s"
        for key in same_model
        if kept[key]["seconds"] != fresh[key]["seconds"]
    ]
    assert not moved, (
        "Estimates moved under the same model name, which would fail users' cost gates.\n"
        "Raise `ModelRevision` in include/kernlint/Model/Estimate.h, and then run\n"
        f"  {REFRESH}\n" + "\n".join(moved)
    )
    # A file from an earlier model would guard nothing.
    assert (
        len(same_model) == len(kept) == len(fresh)
    ), f"The model or the kernels have changed, so run\n  {REFRESH}"
