"""Rolls that the GM calls for: alone, as a Quick Contest, or as a Feint."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import CallingForRolls
from tracker.fight.attacking import attack_at, turned_to
from tracker.fight.draft import Draft
from tracker.fight.events import ContestDecided, RollCalled
from tracker.model.attack import Level
from tracker.model.base import Frozen, Name
from tracker.model.combatant import Combatant
from tracker.model.exchange import MOST_MODIFIER
from tracker.model.roll import ContestCheck, Outcome, OwedRoll, PlainCheck
from tracker.model.tactics import Opening
from tracker.model.term import Term
from tracker.model.vocabulary import RollKind
from tracker.rules.any_roll import against_a_feint, feint_penalty, terms_for, to_feint
from tracker.rules.attack_plan import check_can_use
from tracker.rules.owing import can_owe


class Attempt(Frozen):
    combatant: str
    # The name of an attribute, a skill, a spell or an attack, or a bare number.
    score: Name | Level
    modifier: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)

    def terms(self, draft: Draft) -> tuple[Term, ...]:
        return terms_for(draft.get(self.combatant), self.score, self.modifier, draft.rules)


class CallForRolls(CallingForRolls):
    kind: Literal["call_for_rolls"] = "call_for_rolls"
    attempts: tuple[Attempt, ...] = Field(min_length=1)

    def apply(self, draft: Draft) -> None:
        rolls = [
            (draft.get(one.combatant), PlainCheck(kind=RollKind.CHECK, terms=one.terms(draft)))
            for one in self.attempts
        ]
        # The dead of a whole side are passed over.
        living = [(who, check) for who, check in rolls if can_owe(who, check.kind)]
        _call(draft, living or rolls)


class CallForContest(CallingForRolls):
    kind: Literal["call_for_contest"] = "call_for_contest"
    challenger: Attempt
    opponent: Attempt

    def apply(self, draft: Draft) -> None:
        sides = [
            (draft.get(one.combatant), one.terms(draft)) for one in (self.challenger, self.opponent)
        ]
        if self.challenger.combatant == self.opponent.combatant:
            raise InputError("A contest needs two combatants")
        _call(draft, _paired(RollKind.CONTEST, *sides))


class Feint(CallingForRolls):
    kind: Literal["feint"] = "feint"
    combatant: str
    target: str
    attack: int = Field(ge=0)

    def apply(self, draft: Draft) -> None:
        who, foe, rules = draft.get(self.combatant), draft.get(self.target), draft.rules
        attack = attack_at(who, self.attack)
        check_can_use(who, foe, attack, rules)
        sides = (who, to_feint(who, foe, attack, rules)), (foe, against_a_feint(foe, rules))
        _call(draft, _paired(RollKind.FEINT, *sides))
        draft.put(turned_to(who, foe.id).but(last_attack=attack))


def after_contest(
    draft: Draft, roll: OwedRoll, check: ContestCheck, outcome: Outcome
) -> ContestDecided | None:
    if check.opposed_by is None:
        for other in list(draft.rolls):
            if _are_paired(roll, other):
                draft.revise(other, other.check.but(opposed_by=outcome))
        return None
    sides = [(draft.get(roll.combatant), outcome), (draft.get(check.opponent), check.opposed_by)]
    (challenger, its_roll), (opponent, their_roll) = sides if check.is_challenger else sides[::-1]
    if check.kind is RollKind.CONTEST:
        return ContestDecided(challenger, opponent, its_roll.margin - their_roll.margin)
    if penalty := feint_penalty(its_roll, their_roll):
        others = [one for one in challenger.tactics.feints if one.foe != opponent.id]
        feints = [*others, Opening(foe=opponent.id, amount=penalty)]
        draft.put(challenger.change_tactics(feints=feints))
    return ContestDecided(challenger, opponent, penalty)


def drop_lone_contests(draft: Draft) -> None:
    """Those whose other side has been waived, or can no longer roll."""

    def is_alone(roll: OwedRoll) -> bool:
        if not isinstance(roll.check, ContestCheck):
            return False
        is_opposed = roll.check.opposed_by or any(_are_paired(roll, one) for one in draft.rolls)
        return not (is_opposed and roll.check.opponent in draft.combatants)

    draft.rolls = [roll for roll in draft.rolls if not is_alone(roll)]


def _are_paired(roll: OwedRoll, other: OwedRoll) -> bool:
    return (other.cause, other.kind) == (roll.cause, roll.kind) and other.id != roll.id


def _paired(
    kind: Literal[RollKind.FEINT, RollKind.CONTEST], *sides: tuple[Combatant, tuple[Term, ...]]
) -> list[tuple[Combatant, ContestCheck]]:
    (challenger, its_terms), (opponent, their_terms) = sides
    first = ContestCheck(kind=kind, terms=its_terms, opponent=opponent.id, is_challenger=True)
    second = ContestCheck(kind=kind, terms=their_terms, opponent=challenger.id, is_challenger=False)
    return [(challenger, first), (opponent, second)]


def _call(draft: Draft, rolls: Sequence[tuple[Combatant, PlainCheck | ContestCheck]]) -> None:
    for place, (who, check) in enumerate(rolls):
        if not can_owe(who, check.kind):
            raise InputError(f"{who.name} is out of the fight, and cannot roll")
        draft.owe(who.id, [check], draft.action_id, at=place)
    draft.tell(RollCalled(tuple(rolls), draft.action_id))
