"""Answering the rolls owed."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from tracker.dice.expression import THREE_DICE
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.consequences import follow_through
from tracker.fight.draft import Draft
from tracker.model.base import Frozen
from tracker.model.combatant import Combatant, Side
from tracker.model.encounter import Encounter
from tracker.model.roll import OwedRoll, RollKind
from tracker.rules import checks
from tracker.text import count, signed

Verdict = Literal["pass", "fail", "skip"]
_BY_A_HELPER = (RollKind.BANDAGE, RollKind.TREAT, RollKind.STABILIZE)
_FOR_THE_WHOLE_BODY = (RollKind.PAIN, RollKind.ACCUMULATION)


class Answer(Frozen):
    roll: str
    # Kept so that a replay can say which roll no longer applies.
    label: str
    result: int | Verdict
    modifier: int = Field(default=0, ge=-99, le=99)


class AnswerRolls(Action):
    kind: Literal["answer_rolls"] = "answer_rolls"
    answers: tuple[Answer, ...] = Field(min_length=1)

    def apply(self, draft: Draft) -> str:
        for answer in self.answers:
            roll = next((roll for roll in draft.rolls if roll.id == answer.roll), None)
            if roll:
                settle(draft, roll, answer.result, answer.modifier)
            else:
                draft.lapsed.append(answer.label)
        return self.answers[0].label if len(self.answers) == 1 else count(len(self.answers), "roll")


def answer_to(roll: OwedRoll, who: Combatant, result: int | Verdict, modifier: int = 0) -> Answer:
    label = f"{who.name}’s roll ({roll_title(roll, who)})"
    return Answer(roll=roll.id, label=label, result=result, modifier=modifier)


def roll_title(roll: OwedRoll, who: Combatant) -> str:
    if roll.location is None or roll.kind in _FOR_THE_WHOLE_BODY:
        return checks.name_of(roll)
    return f"{checks.name_of(roll)}, {who.sheet.body.find(roll.location).name.lower()}"


def settle(draft: Draft, roll: OwedRoll, result: int | Verdict, modifier: int = 0) -> None:
    who = draft.get(roll.combatant)
    title, target = roll_title(roll, who), roll.target + modifier
    if isinstance(result, int) and not THREE_DICE.minimum <= result <= THREE_DICE.maximum:
        raise InputError(f"Three dice give 3 to 18, not {result}")
    draft.rolls.remove(roll)
    if result == "skip":
        draft.say(f"{who.name}, {title}: waived.")
        return
    if isinstance(result, int):
        outcome, dice = checks.judge(result, target), f"{result} vs {target}"
    else:
        outcome, dice = checks.Outcome(result == "pass"), f"vs {target}"
    # The roll's own line comes before any that its consequences add.
    earlier, draft.entries = draft.entries, []
    consequence = follow_through(draft, roll, outcome)
    later, draft.entries = draft.entries, earlier
    verdict = ("passes" if outcome.success else "fails") + " critically" * outcome.critical
    basis = roll.basis + (f", the GM's {signed(modifier)}" if modifier else "")
    roller = f"{who.name}’s helper" if roll.kind in _BY_A_HELPER else who.name
    draft.say(f"{roller} {verdict} “{title}”, {dice}: {consequence}.", [basis])
    draft.entries += later


def roll_out(draft: Draft, rolls_for: Callable[[Combatant], bool], roller: Roller) -> list[Answer]:
    """Roll what some combatants owe, in order, and then whatever that brings up."""
    answers = []
    while roll := next((r for r in draft.rolls if rolls_for(draft.get(r.combatant))), None):
        total = roller.roll(THREE_DICE, roll.id)
        answers.append(answer_to(roll, draft.get(roll.combatant), total))
        settle(draft, roll, total)
    return answers


def is_the_gms(combatant: Combatant) -> bool:
    return combatant.side is not Side.PARTY


def roll_for_foes(encounter: Encounter, roller: Roller) -> AnswerRolls:
    """The action that answers every roll but the players'."""
    answers = roll_out(Draft(encounter, roller.seed), is_the_gms, roller)
    if not answers:
        raise InputError("The foes owe no rolls")
    return AnswerRolls(answers=tuple(answers))
