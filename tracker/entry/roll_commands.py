"""The commands that answer a roll owed, and that correct a roll or a hit."""

import contextlib
from collections.abc import Collection, Iterator
from functools import partial

from tracker.describe.rolls import kind_name, roll_title
from tracker.dice.rolling import Roller
from tracker.entry.arguments import one_of, whole_number
from tracker.entry.context import AmbiguousLineError, Context, Intent, PendingCorrection
from tracker.entry.hits import NoDamageYetError, read_hit
from tracker.entry.roll_answers import read_result, with_choices
from tracker.entry.whom import Whom, ids_of, with_whom
from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls, foes_owe, pass_every_roll, roll_for_foes
from tracker.fight.history import Fight
from tracker.fight.strike import Strike
from tracker.fight.timeline import Correction, correcting
from tracker.model.answer import Answer, answer_to
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter, LogEntry
from tracker.model.roll import Roll, is_id_of
from tracker.model.vocabulary import RollKind
from tracker.text import count, few_names, number


def answer_first_roll(line: str, context: Context) -> AnswerRolls:
    encounter, words = context.encounter, line.lower().split()
    if not encounter.rolls:
        raise InputError("No roll is owed. For a hit, add a name or a damage type, as in 9 cr")
    first = encounter.rolls[0]
    answer, who = answer_to(first, "skip"), encounter.find(first.combatant)
    answer, rest = with_choices(answer, first, words)
    try:
        result = read_result(rest, Roller(context.action_id), first.dice)
    except InputError:
        raise InputError(
            f"{who.name}’s roll ({roll_title(first, who)}) is on {first.dice}, which gives "
            f"{number(first.dice.minimum)} to {number(first.dice.maximum)}, not “{line[:40]}”. "
            "For a hit, add a name or a damage type"
        ) from None
    return AnswerRolls(id=context.action_id, answers=(answer.but(result=result),))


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
    def read(whom: Whom, rest: list[str]) -> PendingCorrection:
        kind, result = _kind_and_result(rest)
        if whom[1:]:
            raise InputError("Correct one combatant's roll at a time")
        steps = dict(_steps_with_roll(context.timeline.fight, whom[0], kind))
        if not steps:
            raise _no_such_roll(whom[0], kind)
        if not result:
            raise InputError("Give the new total")

        def in_words() -> str:
            *later, line = steps.values()
            if line is None:
                which = f"{whom[0].name}’s last roll ({kind_name(kind)}) while time passed"
            else:
                which = f"“{line.text}”{', or a later one while time passed' if later else ''}"
            return f"Puts {' '.join(result)} in place of {which}"

        def work_out() -> Correction:
            for action_id in steps:
                for was in reversed(context.timeline.rolls_answered(action_id)):
                    if (was.roll.combatant, was.roll.kind) == (whom[0].id, kind):
                        answer = _answered(was.answer, result, context, was.roll)
                        return correcting(context.timeline.fight, action_id, answer)
            raise _no_such_roll(whom[0], kind)

        return PendingCorrection(in_words, work_out)

    return with_whom("reroll", text.lower().split(), context, read)


def correct(text: str, context: Context) -> Intent:
    position, line = [*text.split(maxsplit=1), "", ""][:2]
    hits = [done for done in context.timeline.fight.done if done.action.kind == "strike"]
    place = whole_number(position.split(), "the number of the hit")
    if not 1 <= place <= len(hits):
        raise InputError(f"This fight has {count(len(hits), 'hit')} that can be corrected")
    name, old = hits[place - 1].name, hits[place - 1].action
    assert isinstance(old, Strike)
    if line.strip().lower() == "remove":
        return PendingCorrection(lambda: f"Removes the {name}", partial(Correction, old.id, None))
    if not line:
        raise InputError(f"Give the hit in place of the {name}, or “remove”")

    def read_in(encounter: Encounter) -> Strike:
        try:
            return read_hit(line, encounter, (old.subject,), old.id)
        except AmbiguousLineError as error:
            choices = {label: f"/correct {place} {hit}" for label, hit in error.choices.items()}
            raise AmbiguousLineError(choices) from None
        except NoDamageYetError as error:
            raise InputError(str(error)) from None

    def in_words() -> str:
        """The present can tell whom the line names, but not what was possible then."""
        now, on_whom = context.encounter, ""
        try:
            strike = read_in(now.but(turn=old.attacker if now.get(old.attacker) else None))
            on_whom = f" on {now.find(strike.subject).name}"
        except AmbiguousLineError:
            raise
        except InputError:
            pass
        return f"Corrects the {name}, to “{line}”{on_whom}"

    return PendingCorrection(
        in_words, lambda: Correction(old.id, read_in(context.timeline.before(old.id).state))
    )


def _steps_with_roll(
    fight: Fight, who: Combatant, kind: RollKind
) -> Iterator[tuple[str, LogEntry | None]]:
    """The latest first, as far back as the last such roll in the log. Passing time logs none."""
    lines = (one for one in reversed(fight.log) if one.roll and is_id_of(one.roll, who.id, kind))
    line = next(lines, None)
    for action in (done.action for done in reversed(fight.done)):
        if line and action.id == line.action:
            yield action.id, line
            return
        if action.kind == "pass_time":
            yield action.id, None


def _no_such_roll(who: Combatant, kind: RollKind) -> InputError:
    return InputError(f"{who.name} has made no such roll in this fight: “{kind_name(kind)}”")


def _kind_and_result(
    words: list[str], owed: Collection[RollKind] = ()
) -> tuple[RollKind, list[str]]:
    """A word that is short for several kinds means the one that is owed."""
    kinds = {kind.value: kind for kind in RollKind}
    length = 2 if "_".join(words[:2]) in kinds else 1
    with contextlib.suppress(InputError):
        return one_of(words[:length], {kind.value: kind for kind in owed}, ""), words[length:]
    return one_of(words[:length], kinds, "a kind of roll"), words[length:]


def _answered(answer: Answer, words: list[str], context: Context, roll: Roll) -> Answer:
    answer, rest = with_choices(answer, roll, words)
    roller = Roller(context.action_id).within(roll.id)
    return answer.but(result=read_result(rest, roller, roll.dice))
