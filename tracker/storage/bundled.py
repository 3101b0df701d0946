"""The files that ship with the program."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from tracker.fight.actions import AnyAction
from tracker.fight.history import Done
from tracker.model.body import BodyPlan
from tracker.model.switches import Switches
from tracker.model.weapon_words import with_weapons


def text(name: str) -> str:
    return files("tracker.resources").joinpath(name).read_text(encoding="utf-8")


def folder(name: str) -> str:
    """Its path, for a style sheet, which can name a picture in no other way."""
    return Path(str(files("tracker.resources").joinpath(name))).as_posix()


def data(name: str) -> Any:
    """Read a JSON resource, in which a sheet may name its body plan and list its attacks."""
    return json.loads(text(name), object_hook=_as_stored)


@cache
def body_plan(name: str = "humanoid") -> BodyPlan:
    return BodyPlan.model_validate(data(f"bodies/{name}.json"))


def names_in(folder: str) -> list[str]:
    entries = files("tracker.resources").joinpath(folder).iterdir()
    return sorted(entry.name.partition(".")[0] for entry in entries)


def presets() -> dict[str, Switches]:
    return {name: Switches(**switches) for name, switches in data("presets.json").items()}


def example_actions() -> list[AnyAction]:
    return [Done(name="", action=action).action for action in data("example.json")]


def _as_stored(entry: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(entry.get("body"), str):
        return entry
    return with_weapons(entry) | {"body": body_plan(entry["body"])}
