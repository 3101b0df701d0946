"""What can be typed as the answer to a roll."""

import re

from tracker.dice.expression import THREE_DICE
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.answers import Verdict

# None has the program roll.
_WORDS: dict[str, Verdict | None] = {
    **dict.fromkeys(("r", "roll", "3d", "3d6"), None),
    **dict.fromkeys(("p", "pass"), "pass"),
    **dict.fromkeys(("f", "fail"), "fail"),
    **dict.fromkeys(("x", "skip", "waive"), "skip"),
}


def read_result(text: str, roller: Roller) -> int | Verdict:
    """A total, the three dice, or a word. Anything else is refused."""
    typed = text.strip().rstrip(".").strip().lower()
    if typed in _WORDS:
        return _WORDS[typed] or roller.roll(THREE_DICE, "success roll")
    if dice := re.fullmatch(r"([1-6])[\s+,]+([1-6])[\s+,]+([1-6])", typed):
        return sum(map(int, dice.groups()))
    if re.fullmatch(r"[0-9]{1,2}", typed) and 3 <= int(typed) <= 18:
        return int(typed)
    raise InputError("Type a total from 3 to 18, the three dice, or roll, pass or fail")
