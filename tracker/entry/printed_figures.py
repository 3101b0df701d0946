"""A mode's figures as a weapon table prints them: how each is shown, and how it is read."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import ValidationError

from tracker.errors import InputError
from tracker.importers import weapon_figures
from tracker.model.attack import Attack
from tracker.model.base import cause_of
from tracker.model.weapon import ListedMode, defaults_in
from tracker.model.weapon_words import read_mode

_Fields = dict[str, Any]
# Before the name of a field that is the listed mode's own, and not its attack's.
_LISTED = "listed "


class Figure(NamedTuple):
    label: str
    example: str
    show: Callable[[ListedMode], object]
    # It is given an empty text too.
    read: Callable[[str], _Fields]
    # The importers' readers make the best of anything, so a slip is caught by its shape.
    shape: str = ".*"

    def shown(self, mode: ListedMode) -> str:
        return "" if (value := self.show(mode)) is None else str(value)

    def typed(self, mode: ListedMode, text: str) -> ListedMode:
        text = re.sub("[−–—]", "-", text.strip())
        text = "" if text.lower() in ("-", "no") else text
        if self.shape != ".*":
            text = text.replace(" ", "")
        if text and not re.fullmatch(self.shape, text, re.IGNORECASE):
            raise InputError(f"{self.label}: should be written as {self.example}")
        try:
            fields = self.read(text)
            own = [name for name in fields if name.startswith(_LISTED)]
            listed = {name.removeprefix(_LISTED): fields.pop(name) for name in own}
            return mode.but(attack=mode.attack.but(**fields), **listed)
        except ValidationError as error:
            raise InputError(f"{self.label}: {cause_of(error)}") from None


def hands_mark(attack: Attack) -> str:
    return "‡" if attack.unreadies else "†" if attack.hands == 2 else ""


def _plain(label: str, example: str, name: str) -> Figure:
    """One that the model reads for itself."""
    empty = Attack.model_fields[name].default

    def show(mode: ListedMode) -> object:
        return None if (value := getattr(mode.attack, name)) == empty else value

    return Figure(label, example, show, lambda text: {name: text or empty})


def _plus(first: int | None, second: int) -> str:
    return "" if first is None else f"{first}+{second}" if second else str(first)


def _shots(mode: ListedMode) -> str:
    one = mode.attack
    held = _plus(one.shots - one.chambered, one.chambered) if one.shots else "T" * one.thrown
    if not held or one.reload_seconds is None:
        return held
    return f"{held}({one.reload_seconds}{'i' * one.reloads_by_round})"


def _strength(text: str) -> _Fields:
    return {"least_st": read_mode({"strength": weapon_figures.strength(text)})["least_st"]}


def _parry(text: str) -> _Fields:
    is_modifier = text.startswith(("+", "-", "0"))
    return {"parry": None, "parry_modifier": None} | (
        {"parry_modifier" if is_modifier else "parry": text} if text else {}
    )


def _defaults(mode: ListedMode) -> str:
    return ", ".join(f"{one.name}{one.modifier:+}".removesuffix("+0") for one in mode.defaults)


_OF_ANY_MODE = {
    "damage": Figure(
        "Damage", "sw+1 cut", lambda mode: mode.attack.damage, lambda text: {"damage": text}
    ),
    "least_st": Figure(
        "ST",
        "11 or 11†",
        lambda mode: mode.attack.least_st and f"{mode.attack.least_st}{hands_mark(mode.attack)}",
        _strength,
        r"(?:[1-9][0-9]{0,2})?[BMR]?[†‡]?[BMR]?",
    ),
    "fp_cost": _plain("FP cost", "", "fp_cost"),
    "reach": _plain("Reach", "C or 1,2*", "reach")._replace(
        read=lambda text: {"reach": weapon_figures.reach(text.upper())},
        shape=r"(?:C|[0-9]{1,4})\*?(?:[-,/](?:C|[0-9]{1,4})\*?)*",
    ),
    "accuracy": Figure(
        "Acc",
        "2 or 4+1",
        lambda mode: _plus(mode.attack.accuracy, mode.attack.scope),
        weapon_figures.accuracy,
        r"\+?[0-9]{1,3}(?:\+[0-9]{1,2})?",
    ),
    "range": Figure(
        "Range",
        "100/300 or x10/x15",
        lambda mode: mode.range or mode.attack.range,
        lambda text: {"range": text or None, f"{_LISTED}range": ""},
    ),
    "rof": Figure(
        "RoF",
        "3 or 3x9",
        lambda mode: mode.attack.rof,
        lambda text: {"rof": weapon_figures.rate_of_fire(text.lower())},
        r"[1-9][0-9]{0,3}(?:[x×][1-9][0-9]{0,3})?!?",
    ),
    "shots": Figure(
        "Shots",
        "30+1(3), 6(3i) or T(1)",
        _shots,
        lambda text: weapon_figures.ammunition(text.lower()),
        r"(?:T|[1-9][0-9,]{0,5}(?:\+[0-9]{1,2})?)(?:\([0-9]{1,4}i?\))?",
    ),
    "bulk": Figure(
        "Bulk",
        "-4",
        lambda mode: mode.attack.bulk,
        lambda text: {"bulk": weapon_figures.bulk(text)},
        r"-?[0-9]{1,2}\*?",
    ),
    "recoil": _plain("Rcl", "2", "recoil"),
}
ON_A_SHEET = _OF_ANY_MODE | {
    "skill_name": _plain("Skill", "Broadsword", "skill_name"),
    "skill": _plain("Level", "", "skill"),
    "spare": _plain("Spare", "20", "spare"),
    "parry": Figure(
        "Parry",
        "0U, -1 or 10F",
        lambda mode: mode.attack.parry_modifier or mode.attack.parry,
        _parry,
        r"(?:[+-]?[0-9]{1,2}|[1-9][0-9]{2})[UF]?",
    ),
    "block": _plain("Block", "10", "block"),
}
IN_THE_LIBRARY = _OF_ANY_MODE | {
    "defaults": Figure(
        "Skill and defaults",
        "Broadsword, DX-5",
        _defaults,
        lambda text: {f"{_LISTED}defaults": defaults_in(text)},
    ),
    "parry": Figure(
        "Parry",
        "0, -1 or 0U",
        lambda mode: mode.parry,
        lambda text: {f"{_LISTED}parry": text.upper()},
        r"(?:0|[+-][0-9]{1,2})[UF]?",
    ),
    "block": Figure(
        "Block",
        "0 or +1",
        lambda mode: mode.block,
        lambda text: {f"{_LISTED}block": text},
        r"0|[+-][0-9]{1,2}",
    ),
}
