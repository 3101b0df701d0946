"""Rolls that the rules call for."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from tracker.dice.amounts import MAX_DICE_TO_ROLL
from tracker.dice.damage import DamageType
from tracker.dice.expression import THREE_DICE, Dice
from tracker.dice.parser import parse_dice
from tracker.model.attack import Attack
from tracker.model.base import Frozen, Tally
from tracker.model.effect import Cycle, Effect
from tracker.model.exchange import Defense, Exchange
from tracker.model.hit import Hit
from tracker.model.term import Source, Term
from tracker.model.vocabulary import RollKind
from tracker.model.wound import Pain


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
        RollKind.AIM,
        RollKind.CHECK,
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


class ResistCheck(Check):
    kind: Literal[RollKind.RESIST]
    # The name of the effect that a success ends, and the cycle that a failure suffers.
    effect: str
    cycle: Cycle


class FragmentsCheck(Check):
    """The GM's roll to hit, listed under the one whom the fragments fly at."""

    kind: Literal[RollKind.FRAGMENTS]
    hit: Hit


class SpellCheck(Check):
    kind: Literal[RollKind.SPELL]
    cost: Tally
    subjects: tuple[str, ...] = ()
    effect: Effect | None = None


class AttackCheck(Check):
    kind: Literal[RollKind.ATTACK]
    exchange: Exchange


class DefenseChoice(Frozen):
    defense: Defense
    terms: tuple[Term, ...]
    # What a Parry is made with. None is the sheet's own Parry.
    weapon: Attack | None = None
    # With a retreat in melee, and with a drop against a ranged attack.
    gives_ground: bool = False

    @property
    def target(self) -> int:
        return sum(term.amount for term in self.terms)


class DefenseCheck(Check):
    """Its choices are kept up to date while it waits, and its terms are those of the highest."""

    kind: Literal[RollKind.DEFENSE]
    exchange: Exchange
    choices: tuple[DefenseChoice, ...] = Field(min_length=1)


class ContestCheck(Check):
    """One side of a Quick Contest. The two share their cause."""

    kind: Literal[RollKind.FEINT, RollKind.CONTEST]
    opponent: str
    is_challenger: bool
    # Once the opponent has rolled.
    opposed_by: Outcome | None = None


AnyCheck = (
    PlainCheck
    | WoundCheck
    | CripplingCheck
    | AccumulationCheck
    | PainCheck
    | CohesionCheck
    | RestCheck
)


def _dice_to_roll(text: str) -> Dice:
    return parse_dice(text, MAX_DICE_TO_ROLL)


DiceToRoll = Annotated[str, AfterValidator(lambda text: str(_dice_to_roll(text)))]


class AmountRoll(Frozen):
    """A roll that asks how much, and neither succeeds nor fails."""

    kind: RollKind
    dice: DiceToRoll
    location: str | None = None


class HealingRoll(AmountRoll):
    kind: Literal[RollKind.HEALING]


class CriticalRoll(AmountRoll):
    kind: Literal[RollKind.CRITICAL]
    exchange: Exchange
    # A hit, a miss, a miss rolled again, or whether a gun does break.
    stage: Literal["hit", "miss", "again", "breakage"]
    # What a miss befalls. None leaves the result to the GM.
    weapon: Attack | None = None


class DamageRoll(AmountRoll):
    """Its dice are kept up to date while it waits."""

    kind: Literal[RollKind.DAMAGE]
    exchange: Exchange
    hit: Hit
    # Which of the exchange's hits, from 0.
    index: int
    # 0 for the hit itself, and from 1 for what it carries.
    part: int = 0


ExchangeRoll = AttackCheck | DefenseCheck | CriticalRoll | DamageRoll
AnyRoll = (
    AnyCheck | HealingRoll | ExchangeRoll | ContestCheck | ResistCheck | FragmentsCheck | SpellCheck
)


class Wounding(Frozen):
    """The hit that a roll is owed for."""

    location: str
    basic: Tally
    damage_type: DamageType
    severity: int | None = None
    injury: Tally = 0
    # Which of several hits together, from 1.
    number: int | None = None


class OwedRoll(Frozen):
    # Built from the cause, so that a replay finds the same roll again.
    id: str
    combatant: str
    cause: str
    check: Annotated[AnyRoll, Field(discriminator="kind")]
    wounding: Wounding | None = None

    @property
    def exchange(self) -> Exchange | None:
        return self.check.exchange if isinstance(self.check, ExchangeRoll) else None

    @property
    def is_called_for(self) -> bool:
        """Whether it comes of the GM's word, and not of a wound or of time."""
        called = ExchangeRoll | ContestCheck | SpellCheck | FragmentsCheck
        return isinstance(self.check, called) or self.kind is RollKind.CHECK

    @property
    def call(self) -> str | None:
        """The id of the attack, contest or check that it is part of."""
        if self.exchange:
            return self.exchange.id
        return self.cause if self.is_called_for else None

    @property
    def kind(self) -> RollKind:
        return self.check.kind

    @property
    def dice(self) -> Dice:
        return _dice_to_roll(self.check.dice) if isinstance(self.check, AmountRoll) else THREE_DICE


def roll_id(cause: str, combatant: str, kind: RollKind, number: int) -> str:
    return f"{cause}/{combatant}/{kind}{number}"


def action_behind(some_roll_id: str) -> str:
    """The id of the action that began the chain of rolls, with which every cause starts."""
    return re.split(r"[.+/]", some_roll_id, maxsplit=1)[0]


def is_id_of(some_roll_id: str, combatant: str, kind: RollKind) -> bool:
    return some_roll_id.rstrip("0123456789").endswith(f"/{combatant}/{kind}")
