"""Conditional Injury's scale, and what each severity means."""

from bisect import bisect_left
from fractions import Fraction
from typing import NamedTuple

from tracker.model.sheet import Sheet
from tracker.model.wound import Pain
from tracker.text import signed

SCRATCH = -6
MINOR = -5
MAJOR = -2
REELING = -1
CRIPPLED = 0
MORTAL = 2
FATAL = 4
DESTRUCTION = 6

_SHORT_NAMES = {
    SCRATCH: "Scratch",
    MINOR: "Minor",
    MAJOR: "Major",
    REELING: "Reeling",
    CRIPPLED: "Crippled",
    MORTAL: "Mortal",
    FATAL: "Fatal",
    DESTRUCTION: "Destruction",
}
_LOW_BOUNDS = {1: -2, 2: 0, 3: 1, 6: 2, 8: 3, 12: 4}
# From level 5 on, these six upper bounds repeat, ten times larger each time round.
_CYCLE = (18, 24, 36, 60, 84, 120)
_CYCLE_START = 5


class SeverityRow(NamedTuple):
    effect: str
    shock: int
    pain: Pain
    days: Fraction | None


SEVERITIES = {
    -6: SeverityRow("Scratch", 1, Pain.MILD, Fraction(1)),
    -5: SeverityRow("Minor Wound", 1, Pain.MILD, Fraction(3, 2)),
    -4: SeverityRow("Minor Wound", 2, Pain.MODERATE, Fraction(2)),
    -3: SeverityRow("Minor Wound", 3, Pain.MODERATE, Fraction(5)),
    -2: SeverityRow("Major Wound", 4, Pain.SEVERE, Fraction(7)),
    -1: SeverityRow("Reeling", 4, Pain.TERRIBLE, Fraction(10)),
    0: SeverityRow("Crippled", 4, Pain.AGONY, Fraction(14)),
    1: SeverityRow("Crippled", 4, Pain.AGONY, Fraction(21)),
    2: SeverityRow("Mortal Wound", 4, Pain.AGONY, Fraction(35)),
    3: SeverityRow("Mortal Wound", 4, Pain.AGONY, Fraction(49)),
    4: SeverityRow("Instantly Fatal", 4, Pain.AGONY, Fraction(70)),
    5: SeverityRow("Instantly Fatal", 4, Pain.AGONY, Fraction(105)),
    6: SeverityRow("Total Destruction", 4, Pain.AGONY, None),
}


def scale(points: int) -> int:
    """Turn HP into Robustness Threshold, or damage into wound potential."""
    for bound, level in _LOW_BOUNDS.items():
        if points <= bound:
            return level
    cycles = 0
    while points > _CYCLE[-1]:
        points = -(-points // 10)
        cycles += 1
    return _CYCLE_START + cycles * len(_CYCLE) + bisect_left(_CYCLE, points)


def least_points(level: int) -> int:
    """The least damage whose wound potential is at least `level`."""
    if level <= _CYCLE_START:
        return 1 + max((bound for bound, low in _LOW_BOUNDS.items() if low < level), default=0)
    cycles, place = divmod(level - 1 - _CYCLE_START, len(_CYCLE))
    return int(_CYCLE[place] * 10**cycles + 1)


def steps(multiplier: Fraction | int) -> int:
    """6 × log10, to the nearest, compared in twelfth powers so as to stay exact."""
    if multiplier < 1:
        return -steps(1 / Fraction(multiplier))
    found = 0
    while multiplier**12 >= 10 ** (2 * found + 1):
        found += 1
    return found


def robustness(sheet: Sheet) -> int:
    return scale(sheet.hp) if sheet.rt is None else sheet.rt


def severity_name(severity: int) -> str:
    return f"{SEVERITIES[severity].effect} (severity {signed(severity)})"


def severity_word(severity: int) -> str:
    return _SHORT_NAMES[max(least for least in _SHORT_NAMES if least <= severity)]


def short_severity_name(severity: int) -> str:
    return f"{severity_word(severity)} {signed(severity)}"
