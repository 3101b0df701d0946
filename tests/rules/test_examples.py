import json
from pathlib import Path

import pytest

from tracker.cli.calc import resolve
from tracker.entry.request import Request

LINES = (Path(__file__).parents[1] / "data/examples.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("example", [json.loads(line) for line in LINES], ids=lambda e: e["name"])
def test_worked_example(example):
    result = resolve(Request.model_validate(example["request"]))
    assert {field: result[field] for field in example["expect"]} == example["expect"]
