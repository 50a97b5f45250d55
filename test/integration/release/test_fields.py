import csv
import json

import pytest
from conftest import RELEASED, ROOT, copy_released, lint

with (RELEASED / "fields.tsv").open() as table:
    FIELDS = list(csv.DictReader(table, delimiter="\t"))
TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    type(None): "null",
}


def fields(value, path=""):
    """The path and the type of everything in a JSON value."""
    yield path, TYPES[type(value)]
    if isinstance(value, list):
        for each in value:
            yield from fields(each, path + "[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            # The names of the terms belong to the model.
            yield from fields(each, f"{path}.{'*' if path.endswith('.terms') else key}")


def printed(command):
    words = [command, *(["--all", "--device=pocl"] if command == "confirm" else [])]
    copy_released("output")
    results = [lint(*words, ".", "--baseline=baseline.jsonl", status=2)]
    copy_released("recording")
    results.append(lint(*words, "--launches=run.json", "--kernel=spread"))
    assert [each["schema_version"] for each in results] == [1, 1]
    return {pair for each in results for pair in fields(each)}


@pytest.mark.parametrize("command", ["check", "report", "confirm"])
def test_fields_keep_their_names_and_types(command):
    found = printed(command)
    promised = {row["field"] for row in FIELDS if command in row["commands"].split()}
    assert promised
    assert promised - {path for path, _ in found} == set()
    allowed = {
        row["field"]: row["types"].replace("number", "number integer").split() for row in FIELDS
    }
    assert {(path, kind) for path, kind in found if kind not in allowed.get(path, [kind])} == set()


def test_the_schema_keeps_the_times_that_only_a_gpu_gives():
    schema = json.loads((ROOT / "docs/output.schema.json").read_text())
    seconds = schema["$defs"]["run"]["properties"]["seconds"]
    assert {"median", "least", "most", "launches"} <= set(seconds["required"])
