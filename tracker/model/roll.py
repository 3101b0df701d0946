"""Success rolls that the rules call for."""

from enum import StrEnum, auto

from tracker.dice.damage import DamageType
from tracker.model.base import Frozen


class RollKind(StrEnum):
    ACCUMULATION = auto()
    DEATH = auto()
    CONSCIOUSNESS = auto()
    KNOCKDOWN = auto()
    PAIN = auto()
    BALANCE = auto()
    COHESION = auto()
    STUN_RECOVERY = auto()
    EXHAUSTION = auto()
    SURVIVAL = auto()
    BLEEDING = auto()
    CRIPPLING = auto()
    REST = auto()
    BANDAGE = auto()
    TREAT = auto()
    STABILIZE = auto()


class Check(Frozen):
    kind: RollKind
    target: int
    # Where the target comes from: "HT 12, Fit +1".
    basis: str
    location: str | None = None
    # What rides on it: the grade of pain, the HP to regain, or the seconds to reform.
    stake: int = 0
    # For accumulation, since shock and knockdown at the new level depend on it.
    damage_type: DamageType | None = None


class OwedRoll(Check):
    # Built from the cause, so that a replay finds the same roll again.
    id: str
    combatant: str
    cause: str
