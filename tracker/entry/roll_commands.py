"""The commands that answer a roll owed, and that correct a roll or a hit."""

import contextlib
from collections.abc import Collection

from tracker.describe.rolls import kind_name
from tracker.dice.parser import tidy
from tracker.dice.rolling import Roller
from tracker.entry.arguments import one_of, whole_number
from tracker.entry.context import AmbiguousLineError, Context, Intent
from tracker.entry.hits import NoDamageYetError, read_hit
from tracker.entry.roll_answers import read_result, with_defense_words
from tracker.entry.whom import Whom, ids_of, with_whom
from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls, foes_owe, pass_every_roll, roll_for_foes
from tracker.fight.passing_time import PassTime
from tracker.fight.timeline import Correction, correcting
from tracker.model.answer import Answer, answer_to
from tracker.model.roll import OwedRoll, is_id_of
from tracker.model.vocabulary import RollKind
from tracker.text import count, few_names


def roll(text: str, context: Context) -> Intent:
    words, encounter = text.lower().split(), context.encounter
    if words == ["all", "pass"]:
        return pass_every_roll(encounter, context.action_id)
    if words == ["foes"]:
        return roll_for_foes(encounter, context.action_id) if foes_owe(encounter) else None

    def read(whom: Whom, rest: list[str]) -> AnswerRolls:
        owed = [one for one in encounter.rolls if one.combatant in ids_of(whom)]
        kind, result = _kind_and_result(rest, {one.kind for one in owed})
        answers = []
        for who in whom:
            its = (one for one in owed if (one.combatant, one.kind) == (who.id, kind))
            if first := next(its, None):
                answers.append(_answered(answer_to(first, "skip"), result, context, first))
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
        fight = context.timeline.fight
        logged = {one.action for one in fight.log if is_id_of(one.roll or "", whom[0].id, kind)}
        for action in (done.action for done in reversed(fight.done)):
            if action.id not in logged and not isinstance(action, PassTime):
                continue
            for was in reversed(context.timeline.rolls_answered(action.id)):
                if (was.roll.combatant, was.roll.kind) == (whom[0].id, kind):
                    answer = _answered(was.answer, result, context, was.roll)
                    return correcting(fight, action.id, answer)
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


def _kind_and_result(
    words: list[str], owed: Collection[RollKind] = ()
) -> tuple[RollKind, list[str]]:
    """A word that is short for several kinds means the one that is owed."""
    kinds = {kind.value: kind for kind in RollKind}
    length = 2 if "_".join(words[:2]) in kinds else 1
    with contextlib.suppress(InputError):
        return one_of(words[:length], {kind.value: kind for kind in owed}, ""), words[length:]
    return one_of(words[:length], kinds, "a kind of roll"), words[length:]


def _answered(answer: Answer, words: list[str], context: Context, roll: OwedRoll) -> Answer:
    """With the result, and any modifier to the target that follows it."""
    if roll.kind is RollKind.DEFENSE:
        answer, words = with_defense_words(answer, words)
    if len(words) == 2 and tidy(words[1])[0] in "+-":
        words, answer = words[:1], answer.but(modifier=whole_number(words[1:], "a modifier"))
    roller = Roller(context.action_id).within(roll.id)
    return answer.but(result=read_result(" ".join(words), roller, roll.dice))
