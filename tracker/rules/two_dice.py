"""2d damage: rewriting six-sided damage as two dice."""

import math
from dataclasses import replace
from fractions import Fraction

from tracker.dice.expression import Dice


def _two(sides: int, other_sides: int, add: int = 0) -> Dice:
    return Dice.of(1, add, sides).plus(Dice.of(1, sides=other_sides))


# The average of each GURPS damage from 1d-6 to 5d+1, and what is rolled in its place.
# fmt: off
_ROWS = (
    ("0", _two(2, 2, -4)), ("0.2", _two(2, 2, -3)), ("0.5", _two(3, 3, -4)), ("1", _two(2, 2, -2)),
    ("1.7", _two(3, 3, -2)), ("2.5", _two(4, 4, -2)), ("3.5", _two(4, 4, -1)),
    ("4.5", _two(4, 6, -1)), ("5.5", _two(5, 6, -1)), ("6", _two(6, 6, -1)), ("7", _two(6, 8, -1)),
    ("8", _two(8, 8, -1)), ("9", _two(8, 10, -1)), ("9.5", _two(8, 10, -1)), ("10.5", _two(8, 10)),
    ("11.5", _two(10, 10)), ("12.5", _two(10, 12)), ("13", _two(12, 12)),
    ("14", _two(6, 8, -1).times(2)), ("15", _two(5, 10, -1).times(2)),
    ("16", _two(8, 8, -1).times(2)), ("16.5", _two(8, 8, -1).times(2)),
    ("17.5", _two(8, 8, -1).times(2).plus(Dice(add=1))), ("18.5", _two(6, 6, -1).times(3)),
)
# fmt: on
_ROW_OF_WHOLE_DICE = {1: 6, 2: 10, 3: 14, 4: 18, 5: 22}
_BASES = (_two(6, 6, -1), _two(6, 8, -1), _two(8, 8, -1), _two(8, 10, -1))


def to_two_dice(dice: Dice, factor: Fraction = Fraction(1)) -> Dice:
    if not dice.is_six_sided:
        return dice
    return replace(_convert(dice, factor), show_sides=True)


def _convert(dice: Dice, factor: Fraction) -> Dice:
    if factor == 1 and not dice.is_multiplied and dice.total_dice in _ROW_OF_WHOLE_DICE:
        row = max(0, _ROW_OF_WHOLE_DICE[dice.total_dice] + dice.add)
        if row < len(_ROWS):
            return _ROWS[row][1]
    mean = dice.mean * factor
    if mean <= Fraction(_ROWS[-1][0]):
        return min(_ROWS, key=lambda row: abs(Fraction(row[0]) - mean))[1]
    times = math.ceil(mean / 9)
    base = min(_BASES, key=lambda base: abs(base.mean * times - mean))
    return base.times(times).plus(Dice(add=math.floor(mean - base.mean * times)))
