"""What can be typed as the answer to a roll."""

import re
from dataclasses import replace
from typing import get_args

from tracker.dice.expression import THREE_DICE, Dice
from tracker.dice.parser import tidy
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.model.answer import Answer, GivingGround, Verdict
from tracker.model.exchange import Defense
from tracker.model.vocabulary import RollKind
from tracker.text import listed, number

# None has the program roll.
_WORDS: dict[str, Verdict | None] = {
    **dict.fromkeys(("r", "roll"), None),
    **dict.fromkeys(("p", "pass"), "pass"),
    **dict.fromkeys(("f", "fail"), "fail"),
    **dict.fromkeys(("x", "skip", "waive"), "skip"),
}
_CARE = (RollKind.BANDAGE, RollKind.TREAT, RollKind.STABILIZE, RollKind.HEALING)


def read_result(text: str, roller: Roller, dice: Dice = THREE_DICE) -> int | Verdict:
    """A total, each of three dice, or a word. Anything else is refused."""
    typed = tidy(text).strip().rstrip(".").strip()
    is_for_an_amount = dice != THREE_DICE and _WORDS.get(typed) in ("pass", "fail")
    if is_for_an_amount:
        raise InputError(f"That roll neither passes nor fails: give the total of {dice}")
    if typed in _WORDS or typed in (str(dice), str(replace(dice, show_sides=True))):
        return _WORDS.get(typed) or roller.roll(dice, "answer")
    each = re.fullmatch(r"([1-6])[\s+,]+([1-6])[\s+,]+([1-6])", typed)
    if each and dice == THREE_DICE:
        return sum(map(int, each.groups()))
    if re.fullmatch(r"-?[0-9]{1,13}", typed) and dice.minimum <= int(typed) <= dice.maximum:
        return int(typed)
    span = f"a total from {number(dice.minimum)} to {number(dice.maximum)}"
    if dice == THREE_DICE:
        raise InputError(f"Type {span}, the three dice, or roll, pass or fail")
    raise InputError(f"Type {span}, or roll")


def is_an_answer(text: str) -> bool:
    """Whether it would answer a roll of three dice, such as a defense."""
    choices = (*get_args(Defense), *get_args(GivingGround))
    rest = [word for word in text.lower().split() if word not in choices]
    try:
        read_result(" ".join(rest), Roller("unused"))
    except InputError:
        return False
    return True


def expects_a_total(fight: Fight) -> bool:
    """Whether a number alone may be meant for a roll. Those of wounds wait while hits are typed."""
    latest = fight.done[-1].action.id if fight.done else None
    return any(
        roll.is_called_for
        or roll.kind in _CARE
        or (latest and roll.id.startswith(latest) and not roll.wounding)
        for roll in fight.state.rolls
    )


def with_defense_words(answer: Answer, words: list[str]) -> tuple[Answer, list[str]]:
    """Take `parry` or `retreat` from among the words of a result, and return the others."""
    for field, choices in (("defense", Defense), ("giving_ground", GivingGround)):
        said = {word for word in words if word in get_args(choices)}
        if len(said) > 1:
            raise InputError(f"Choose one of {listed(sorted(said))}")
        if said:
            answer = answer.but(**{field: min(said)})
            words = [word for word in words if word not in said]
    return answer, words
