"""How numbers, lists and spans of time are written for the GM."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MONTH = 30 * DAY
TIME_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
# The units of time that can be typed.
SECONDS_IN = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
}


def number(value: Fraction | float) -> str:
    """Write 3/2 as 1½, 1/3 as 1/3, infinity as ∞ and a negative with a real minus."""
    if isinstance(value, int) or value == math.inf:
        return str(value).replace("-", "−").replace("inf", "∞")
    size = abs(Fraction(value))
    written = f"{math.floor(size) or ''}½" if size.denominator == 2 else str(size)
    return f"−{written}" if value < 0 else written


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def count(amount: int, noun: str) -> str:
    return f"{amount} {noun}" if amount == 1 else f"{amount} {noun}s"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def capital(phrase: str) -> str:
    """Raise the first letter only; `str.capitalize` would lower "HT"."""
    return phrase[:1].upper() + phrase[1:]


def duration(seconds: int) -> str:
    """Write a span in its two largest units, such as "1 day 12 hours"."""
    parts: list[str] = []
    for unit, length in TIME_UNITS.items():
        amount, seconds = divmod(seconds, length)
        if amount or parts:
            parts.append(count(amount, unit) if amount else "")
    return " ".join(parts[:2]).strip() or "0 seconds"


def percent(chance: Fraction) -> str:
    """Round to a whole percentage, but never to "never" or "always"."""
    rounded = math.floor(100 * chance + Fraction(1, 2))
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def spans(numbers: Sequence[int]) -> str:
    """Write 3, 4, 5, 9 as "3-5, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def span(least: int, most: int | None) -> str:
    if most is None:
        return f"{least} or more"
    return f"{least}–{most}" if most > least else str(least)


def few_names(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= 2 else count(len(names), "combatant")


def first_few(names: Sequence[str], shown: int) -> str:
    """For example "Ann, Bob and 3 more"."""
    return listed([*names[:shown], f"{len(names) - shown} more"] if names[shown:] else names)
