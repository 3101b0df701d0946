"""A number that goes into a figure or a roll's target, and where it comes from."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Source(StrEnum):
    # Scores, which a figure starts from.
    DX = auto()
    ST = auto()
    IQ = auto()
    HT = auto()
    PER = auto()
    SKILL = auto()
    NUMBER = auto()
    WILL = auto()
    DODGE = auto()
    PARRY = auto()
    BLOCK = auto()
    MOVE = auto()
    BALANCE_SKILL = auto()
    FIRST_AID = auto()
    SURGERY = auto()
    # Traits.
    COMBAT_REFLEXES = auto()
    FIT = auto()
    VERY_FIT = auto()
    HARD_TO_KILL = auto()
    HARD_TO_SUBDUE = auto()
    HIGH_PAIN_THRESHOLD = auto()
    LOW_PAIN_THRESHOLD = auto()
    RAPID_HEALING = auto()
    FLYING_SWARM = auto()
    MISTY = auto()
    # The state that someone is in.
    POSTURE = auto()
    STUNNED = auto()
    RECOVERING_FROM_STUN = auto()
    AGONY = auto()
    ALL_OUT_DEFENSE = auto()
    RETREAT = auto()
    REELING = auto()
    VERY_TIRED = auto()
    SHOCK = auto()
    PAIN = auto()
    EFFECT = auto()
    NO_LESS_THAN_ZERO = auto()
    # An attack.
    AIMED_AT = auto()
    CHINK = auto()
    SIZE = auto()
    DETERMINED = auto()
    DECEPTIVE = auto()
    TELEGRAPHIC = auto()
    RAPID_STRIKE = auto()
    EVALUATE = auto()
    MOVE_AND_ATTACK = auto()
    CAPPED_BY_MOVING = auto()
    RANGE = auto()
    AIM = auto()
    BRACED = auto()
    SHOTS = auto()
    LOW_TARGET = auto()
    # A defense against it.
    FEINT = auto()
    FROM_THE_SIDE = auto()
    DROP = auto()
    EARLIER_PARRIES = auto()
    THROWN_WEAPON = auto()
    NO_SHIELD = auto()
    # What one roll is about.
    LOCATION = auto()
    SEVERITY = auto()
    KNOCKBACK = auto()
    FRAGMENTS = auto()
    EARLIER_TRIES = auto()
    HP_LEFT = auto()
    HP_LOST = auto()
    BLEEDING = auto()
    PHYSICIAN = auto()
    DEFEND_VS_DEATH = auto()
    GM = auto()


@dataclass(frozen=True, slots=True)
class Term:
    source: Source
    amount: int
    # Which one, or how many: the posture, the location's role, the severity, the yards, a name.
    detail: int | str | None = None
