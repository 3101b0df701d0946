"""2d damage: rewriting six-sided damage as two dice."""

import math
from dataclasses import replace
from fractions import Fraction

from tracker.dice.expression import Dice
from tracker.dice.parser import parse_dice

# The average of each GURPS damage from 1d-6 to 5d+1, and what is rolled in its place.
# fmt: off
_ROWS = (
    ("0", "2d2-4"), ("0.2", "2d2-3"), ("0.5", "2d3-4"), ("1", "2d2-2"), ("1.7", "2d3-2"),
    ("2.5", "2d4-2"), ("3.5", "2d4-1"), ("4.5", "d4+d6-1"), ("5.5", "d5+d6-1"),
    ("6", "2d6-1"), ("7", "d6+d8-1"), ("8", "2d8-1"), ("9", "d8+d10-1"),
    ("9.5", "d8+d10-1"), ("10.5", "d8+d10"), ("11.5", "2d10"), ("12.5", "d10+d12"),
    ("13", "2d12"), ("14", "(d6+d8-1)x2"), ("15", "(d5+d10-1)x2"), ("16", "(2d8-1)x2"),
    ("16.5", "(2d8-1)x2"), ("17.5", "(2d8-1)x2+1"), ("18.5", "(2d6-1)x3"),
)
# fmt: on
_ROW_OF_WHOLE_DICE = {1: 6, 2: 10, 3: 14, 4: 18, 5: 22}
_BASES = ("2d6-1", "d6+d8-1", "2d8-1", "d8+d10-1")


def to_two_dice(dice: Dice, factor: Fraction = Fraction(1)) -> Dice:
    if not dice.is_six_sided:
        return dice
    return replace(_convert(dice, factor), show_sides=True)


def _convert(dice: Dice, factor: Fraction) -> Dice:
    if factor == 1 and not dice.is_multiplied and dice.total_dice in _ROW_OF_WHOLE_DICE:
        row = max(0, _ROW_OF_WHOLE_DICE[dice.total_dice] + dice.add)
        if row < len(_ROWS):
            return parse_dice(_ROWS[row][1])
    mean = dice.mean * factor
    if mean <= Fraction(_ROWS[-1][0]):
        return parse_dice(min(_ROWS, key=lambda row: abs(Fraction(row[0]) - mean))[1])
    times = math.ceil(mean / 9)
    base = min(map(parse_dice, _BASES), key=lambda base: abs(base.mean * times - mean))
    return base.times(times).plus(Dice(add=math.floor(mean - base.mean * times)))
