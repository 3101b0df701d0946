"""Something that changes a combatant's figures for a while."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import Field

from tracker.model.base import MAX_SCORE, Frozen, Name, SetOf, Tally
from tracker.model.dice_fields import SettledDamage
from tracker.model.vocabulary import Stat


class Restraint(StrEnum):
    """What an effect does that is not a number."""

    STUNNED = auto()
    # Shaken off with a roll of IQ.
    SURPRISED = auto()
    # Prone, and with no defenses.
    PARALYZED = auto()
    # No Move, and no retreat.
    HELD = auto()
    IN_RESERVE = auto()
    NO_WEAPON_ARM = auto()
    LOSES_TURN = auto()


class Cycle(Frozen):
    """What an effect does at an interval: a roll to resist, which ends it, and else damage."""

    damage: SettledDamage | None = None
    # The modifier to HT. None allows no roll.
    resist: int | None = Field(default=None, ge=-99, le=99)
    # None goes on for as long as the effect does.
    times: int | None = Field(default=None, ge=1, le=MAX_SCORE)
    seconds_apart: int = Field(default=1, ge=1, le=10**12)
    seconds_to_next: Tally = 0
    # Flames cover a large area, meet armor, and can do no damage. A poison ignores DR.
    is_flames: bool = False
    location: str | None = None


class Effect(Frozen):
    name: Name
    modifiers: Mapping[Stat, Annotated[int, Field(ge=-999, le=999)]] = {}
    restraints: SetOf[Restraint] = frozenset()
    cycle: Cycle | None = None
    # Counted at the end of its owner's turns, or of those of `counted_by`.
    seconds: Tally | None = None
    counted_by: str | None = None
    until: Literal["removed", "fight", "next_turn"] = "removed"
    # The rolls that have failed to shake it off.
    tries: Tally = 0
    # Whether the GM has shown it to the players.
    shown: bool = False

    @property
    def is_only_a_note(self) -> bool:
        return not (self.modifiers or self.restraints or self.cycle)
