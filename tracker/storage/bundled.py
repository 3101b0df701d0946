"""The files that ship with the program."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from tracker.model.body import BodyPlan
from tracker.model.switches import Switches


def text(name: str) -> str:
    return files("tracker.resources").joinpath(name).read_text(encoding="utf-8")


def folder(name: str) -> str:
    """Its path, for a style sheet, which can name a picture in no other way."""
    return Path(str(files("tracker.resources").joinpath(name))).as_posix()


def data(name: str) -> Any:
    """Read a JSON resource, in which a sheet may name its body plan."""
    return json.loads(text(name), object_hook=_with_body)


@cache
def body_plan(name: str = "humanoid") -> BodyPlan:
    return BodyPlan.model_validate(data(f"bodies/{name}.json"))


def names_in(folder: str) -> list[str]:
    entries = files("tracker.resources").joinpath(folder).iterdir()
    return sorted(entry.name.partition(".")[0] for entry in entries)


def presets() -> dict[str, Switches]:
    return {name: Switches(**switches) for name, switches in data("presets.json").items()}


def _with_body(entry: dict[str, Any]) -> dict[str, Any]:
    return (
        entry | {"body": body_plan(entry["body"])} if isinstance(entry.get("body"), str) else entry
    )
