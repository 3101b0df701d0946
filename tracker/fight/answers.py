"""Answering the rolls owed."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.consequences import follow_through
from tracker.fight.draft import Draft
from tracker.fight.events import RollLapsed, RollSettled
from tracker.model.base import Frozen
from tracker.model.combatant import Combatant, Side
from tracker.model.encounter import Encounter
from tracker.model.roll import AmountRoll, Check, Outcome, OwedRoll, RollKind
from tracker.rules import checks
from tracker.rules.injury import injury_system
from tracker.rules.preparation import check_roll

Verdict = Literal["pass", "fail", "skip"]
MOST_MODIFIER = 99


class Answer(Frozen):
    roll: str
    # Kept so that a replay can say which roll no longer applies.
    combatant: str
    kind: RollKind
    result: int | Verdict
    modifier: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)


class AnswerRolls(Action):
    kind: Literal["answer_rolls"] = "answer_rolls"
    answers: tuple[Answer, ...] = Field(min_length=1)

    def apply(self, draft: Draft) -> None:
        for answer in self.answers:
            if roll := next((roll for roll in draft.rolls if roll.id == answer.roll), None):
                settle(draft, roll, answer.result, answer.modifier)
            else:
                draft.tell(RollLapsed(answer.combatant, answer.kind))


def answer_to(roll: OwedRoll, result: int | Verdict, modifier: int = 0) -> Answer:
    return Answer(
        roll=roll.id, combatant=roll.combatant, kind=roll.kind, result=result, modifier=modifier
    )


def settle(draft: Draft, roll: OwedRoll, result: int | Verdict, modifier: int = 0) -> None:
    before, check, outcome = draft.get(roll.combatant), roll.check, None
    total = result if isinstance(result, int) else None
    if total is not None:
        check_roll(roll.dice, total)
    draft.rolls.remove(roll)
    with draft.holding_events() as consequences:
        if result == "skip":
            pass
        elif not isinstance(check, AmountRoll):
            outcome = _outcome(result, check.target + modifier)
            follow_through(draft, roll, check, outcome)
        elif total is None:
            raise InputError(f"That roll neither passes nor fails: give the total of {roll.dice}")
        else:
            draft.put_healed(injury_system(draft.rules).healed_by_first_aid(before, total))
    settled = RollSettled(roll, total, modifier, outcome, before, draft.get(roll.combatant))
    draft.tell(settled, *consequences)


def roll_out(
    draft: Draft, is_due: Callable[[OwedRoll], bool], verdict: Verdict | None = None
) -> list[Answer]:
    """Roll some of the rolls owed, in order, and then whatever that brings up."""
    answers = []
    while roll := next(filter(is_due, draft.rolls), None):
        answers.append(answer_to(roll, verdict or draft.roller.roll(roll.dice, roll.id)))
        settle(draft, roll, answers[-1].result)
    return answers


def is_the_gms(combatant: Combatant) -> bool:
    return combatant.side is not Side.PARTY


def foes_owe(encounter: Encounter) -> bool:
    return any(is_the_gms(encounter.find(roll.combatant)) for roll in encounter.rolls)


def roll_for_foes(encounter: Encounter, action_id: str) -> AnswerRolls:
    """The action that answers every roll but the players'."""
    draft = Draft(encounter, action_id)
    if answers := roll_out(draft, lambda roll: is_the_gms(draft.get(roll.combatant))):
        return AnswerRolls(id=action_id, answers=tuple(answers))
    raise InputError("The foes owe no rolls")


def pass_every_roll(encounter: Encounter, action_id: str) -> AnswerRolls | None:
    draft = Draft(encounter, action_id)
    answers = roll_out(draft, lambda roll: isinstance(roll.check, Check), "pass")
    return AnswerRolls(id=action_id, answers=tuple(answers)) if answers else None


def _outcome(result: int | Verdict, target: int) -> Outcome:
    if isinstance(result, int):
        return checks.judge(result, target)
    return checks.PASSED if result == "pass" else checks.FAILED
