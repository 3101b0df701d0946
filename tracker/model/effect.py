"""Something that changes a combatant's figures for a while."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import Field

from tracker.model.base import Frozen, Name, SetOf, Tally


class Affected(StrEnum):
    DX = auto()
    IQ = auto()
    HT = auto()
    ATTACKS = auto()
    DEFENSES = auto()
    DODGE = auto()
    PARRY = auto()
    BLOCK = auto()
    MOVE = auto()


class Restraint(StrEnum):
    """What an effect does that is not a number."""

    NO_WEAPON_ARM = auto()
    LOSES_TURN = auto()


class Effect(Frozen):
    name: Name
    modifiers: Mapping[Affected, Annotated[int, Field(ge=-999, le=999)]] = {}
    restraints: SetOf[Restraint] = frozenset()
    # Counted at the end of its owner's turns.
    seconds: Tally | None = None
    until: Literal["removed", "next_turn"] = "removed"
