"""One attack on its way from the GM's word to the wound."""

from typing import Literal

from pydantic import Field

from tracker.dice.damage import DamageType
from tracker.model.attack import Attack
from tracker.model.base import Frozen, Score
from tracker.model.hit import Hit
from tracker.model.tactics import Yards

RANDOM = "?"
MOST_MODIFIER = 99

AllOut = Literal["determined", "strong", "double"]
Facing = Literal["front", "side", "behind"]
Defense = Literal["dodge", "parry", "block"]


class AttackOptions(Frozen):
    # A location's id, RANDOM, or None for wherever a hit goes that names none.
    location: str | None = None
    chink: bool = False
    facing: Facing = "front"
    modifier: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    all_out: AllOut | None = None
    move: bool = False
    deceptive: int = Field(default=0, ge=0, le=MOST_MODIFIER)
    telegraphic: bool = False
    rapid: bool = False
    # None is the range that is remembered.
    yards: Yards | None = None
    shots: int = Field(default=1, ge=1, le=9999)
    braced: bool = False
    # The energy for damage that is given for each point, and the type for one that has none.
    points: int | None = Field(default=None, ge=1, le=999)
    damage_type: DamageType | None = None


class Explosion(Frozen):
    """An attack that also catches those near its target, whether it hits or not."""

    attacker: str
    attack: Attack
    # With its total, if that has been rolled.
    hit: Hit
    # The target, if it has taken the hit.
    struck: str | None = None


class Exchange(Frozen):
    id: str
    attacker: str
    target: str
    attack: Attack
    options: AttackOptions
    # For a range in times ST.
    attacker_st: Score = 10
    # What each hit will be. None where the attack's damage is only a note.
    hit: Hit | None = None
    # Once it has hit, where each hit that has not been avoided goes.
    places: tuple[str | None, ...] = ()
