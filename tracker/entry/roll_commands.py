"""The commands that answer a roll owed, and that correct a roll or a hit."""

from tracker.describe.rolls import kind_name
from tracker.dice.parser import tidy
from tracker.dice.rolling import Roller
from tracker.entry.arguments import one_of, whole_number
from tracker.entry.context import AmbiguousLineError, Context, Intent
from tracker.entry.hits import NoDamageYetError, read_hit
from tracker.entry.roll_answers import read_result
from tracker.entry.whom import Whom, with_whom
from tracker.errors import InputError
from tracker.fight.answers import (
    AnswerRolls,
    Verdict,
    answer_to,
    foes_owe,
    pass_every_roll,
    roll_for_foes,
)
from tracker.fight.timeline import Correction, correcting
from tracker.model.roll import OwedRoll, RollKind
from tracker.text import count, few_names


def roll(text: str, context: Context) -> Intent:
    words, encounter = text.lower().split(), context.encounter
    if words == ["all", "pass"]:
        return pass_every_roll(encounter, context.action_id)
    if words == ["foes"]:
        return roll_for_foes(encounter, context.action_id) if foes_owe(encounter) else None

    def read(whom: Whom, rest: list[str]) -> AnswerRolls:
        kind, result = _kind_and_result(rest)
        answers = []
        for who in whom:
            owed = (one for one in encounter.owed_by(who.id) if one.kind is kind)
            if first := next(owed, None):
                total, modifier = _answer(result, context, first)
                answers.append(answer_to(first, total, modifier or 0))
        if not answers:
            names = few_names([who.name for who in whom])
            raise InputError(f"No such roll is owed by {names}: “{kind_name(kind)}”")
        return AnswerRolls(id=context.action_id, answers=tuple(answers))

    return with_whom("roll", words, context, read)


def reroll(text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> Correction:
        kind, result = _kind_and_result(rest)
        if whom[1:]:
            raise InputError("Correct one combatant's roll at a time")
        for done in reversed(context.timeline.fight.done):
            answers = done.action.answers if isinstance(done.action, AnswerRolls) else ()
            for old in reversed(answers):
                if (old.combatant, old.kind) == (whom[0].id, kind):
                    total, modifier = _answer(
                        result, context, context.timeline.roll_answered(done.action.id, old.roll)
                    )
                    new = old.but(
                        result=total, modifier=old.modifier if modifier is None else modifier
                    )
                    return correcting(context.timeline.fight, done.action.id, new)
        raise InputError(f"{whom[0].name} has made no such roll in this fight: “{kind_name(kind)}”")

    return with_whom("reroll", text.lower().split(), context, read)


def correct(text: str, context: Context) -> Intent:
    position, line = [*text.split(maxsplit=1), "", ""][:2]
    hits = context.timeline.fight.strikes()
    number = whole_number(position.split(), "the number of the hit")
    if not 1 <= number <= len(hits):
        raise InputError(f"This fight has {count(len(hits), 'hit')} that can be corrected")
    old = hits[number - 1]
    if line.strip().lower() == "remove":
        return Correction(old.id, None)
    before = context.timeline.before(old.id).state
    try:
        return Correction(old.id, read_hit(line, before, (old.subject,), old.id))
    except AmbiguousLineError as error:
        choices = {label: f"/correct {number} {hit}" for label, hit in error.choices.items()}
        raise AmbiguousLineError(choices) from None
    except NoDamageYetError as error:
        raise InputError(str(error)) from None


def _kind_and_result(words: list[str]) -> tuple[RollKind, list[str]]:
    kinds = {kind.value: kind for kind in RollKind}
    length = 2 if "_".join(words[:2]) in kinds else 1
    return one_of(words[:length], kinds, "a kind of roll"), words[length:]


def _answer(words: list[str], context: Context, roll: OwedRoll) -> tuple[int | Verdict, int | None]:
    """The result, and the modifier to the target that may follow it."""
    modifier = None
    if len(words) == 2 and tidy(words[1])[0] in "+-":
        words, modifier = words[:1], whole_number(words[1:], "a modifier")
    return read_result(
        " ".join(words), Roller(context.action_id).within(roll.id), roll.dice
    ), modifier
