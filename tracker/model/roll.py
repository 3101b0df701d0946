"""Rolls that the rules call for."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tracker.dice.damage import DamageType
from tracker.dice.expression import THREE_DICE, Dice
from tracker.dice.parser import parse_dice
from tracker.model.base import DiceText, Frozen, Tally
from tracker.model.term import Source, Term
from tracker.model.wound import Pain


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
    WAKING = auto()
    HEALING = auto()


class Outcome(NamedTuple):
    success: bool
    # The target less the total: 0 or more for a success, and −1 or less for a failure.
    margin: int
    critical: bool = False


class Check(Frozen):
    """A roll of 3d against the sum of its terms, the first of which is the score rolled against."""

    kind: RollKind
    terms: tuple[Term, ...] = Field(min_length=1)
    location: str | None = None

    @property
    def target(self) -> int:
        return sum(term.amount for term in self.terms)

    @property
    def score(self) -> Source:
        return self.terms[0].source


class PlainCheck(Check):
    """A roll whose kind says all that rides on it."""

    kind: Literal[
        RollKind.DEATH,
        RollKind.CONSCIOUSNESS,
        RollKind.KNOCKDOWN,
        RollKind.BALANCE,
        RollKind.STUN_RECOVERY,
        RollKind.EXHAUSTION,
        RollKind.SURVIVAL,
        RollKind.STABILIZE,
        RollKind.WAKING,
    ]


class WoundCheck(Check):
    """A roll about one wound or, without a location, about them all."""

    kind: Literal[RollKind.BLEEDING, RollKind.BANDAGE, RollKind.TREAT]


class CripplingCheck(Check):
    kind: Literal[RollKind.CRIPPLING]
    location: str


class AccumulationCheck(Check):
    kind: Literal[RollKind.ACCUMULATION]
    location: str
    # Shock and knockdown at the new level depend on it.
    damage_type: DamageType


class PainCheck(Check):
    kind: Literal[RollKind.PAIN]
    location: str
    # What a failure leaves.
    pain: Annotated[Pain, Field(ge=Pain.MILD)]

    def pain_after(self, outcome: Outcome) -> Pain:
        return Pain(self.pain - 1) if outcome.success else self.pain


class CohesionCheck(Check):
    kind: Literal[RollKind.COHESION]
    seconds_to_reform: Tally


class RestCheck(Check):
    kind: Literal[RollKind.REST]
    hp_regained: Tally


AnyCheck = (
    PlainCheck
    | WoundCheck
    | CripplingCheck
    | AccumulationCheck
    | PainCheck
    | CohesionCheck
    | RestCheck
)


class AmountRoll(Frozen):
    """A roll that asks how much, and neither succeeds nor fails."""

    kind: RollKind
    dice: DiceText
    location: str | None = None


class HealingRoll(AmountRoll):
    kind: Literal[RollKind.HEALING]


AnyRoll = AnyCheck | HealingRoll


class OwedRoll(Frozen):
    # Built from the cause, so that a replay finds the same roll again.
    id: str
    combatant: str
    cause: str
    check: Annotated[AnyRoll, Field(discriminator="kind")]

    @property
    def kind(self) -> RollKind:
        return self.check.kind

    @property
    def dice(self) -> Dice:
        return parse_dice(self.check.dice) if isinstance(self.check, AmountRoll) else THREE_DICE
