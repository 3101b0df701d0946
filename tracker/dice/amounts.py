"""Reads amounts, such as `(2d+1)x3`, by recursive descent."""

import re
from dataclasses import dataclass, field

from tracker.dice.expression import Dice
from tracker.dice.strength import swing, thrust
from tracker.errors import DamageTextError

MAX_NESTING = 8
MAX_DICE = 1000
# What a gun, points of energy or a load of pellets can multiply them out to.
MAX_DICE_TO_ROLL = 1_000_000
MAX_SIDES = 1000
MAX_DAMAGE = 10**12

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_DICE = r"([0-9]+)(?:d|\s+d(?![a-wyz]))([0-9]*)|d([0-9]+|(?![a-wyz]))"


@dataclass(frozen=True)
class ByStrength:
    """An amount with `thr` or `sw` in it, such as `sw+2`, which has no dice until it has a ST."""

    formula: str
    bonuses_per_die: tuple[int, ...] = ()
    # Where the formula stood in its text, for an error to point to.
    position: int = field(default=0, compare=False)

    def at_st(self, st: int | None) -> Dice:
        dice = AmountReader(" " * self.position + self.formula, st).amount()
        return dice.plus(Dice(add=sum(self.bonuses_per_die) * dice.total_dice))


class AmountReader:
    """The text is in lower case, with plain signs. `st` gives `thr` and `sw` their dice."""

    def __init__(self, text: str, st: int | None, most_dice: int = MAX_DICE) -> None:
        self._most_dice = most_dice
        self._text = text
        self._st = st
        self._at = 0
        self._start = 0

    def amount(self) -> Dice:
        dice = self._sum(depth=0)
        if sum(pool.number for pool in dice.pools) > self._most_dice:
            raise DamageTextError(f"There are more than {self._most_dice:,} dice", 0)
        if max(dice.maximum, -dice.minimum) > MAX_DAMAGE:
            raise DamageTextError(f"The amount can pass {MAX_DAMAGE:,}", 0)
        return dice

    def end(self, complaint: str) -> None:
        if found := self._take(r"\S+"):
            raise self._error(f"“{found[0]}” {complaint}")

    def _sum(self, depth: int) -> Dice:
        total = self._product(self._atom(depth), depth)
        while sign := self._take(r"[+-]"):
            term = self._atom(depth)
            if sign[0] == "-":
                if not term.is_flat:
                    raise DamageTextError("Dice cannot be subtracted", sign.start())
                term = Dice(add=-term.add)
            if term.is_flat:
                # "2d+1x3" is (2d+1)x3: nobody writes 1x3 for 3.
                total = self._product(total.plus(term), depth)
            else:
                total = total.plus(self._product(term, depth))
        return total

    def _product(self, dice: Dice, depth: int) -> Dice:
        while sign := self._take(r"x(?![a-ce-z]|\s*[0-9]*\.[0-9])"):
            factor = self._atom(depth)
            if not factor.is_flat or factor.add < 1:
                raise DamageTextError("A multiplier is a whole number, as in 6dx3", sign.start())
            dice = dice.times(factor.add)
        return dice

    def _atom(self, depth: int) -> Dice:
        if found := self._take(_DICE):
            return self._pool(int(found[1] or 1), int(found[2] or found[3] or 6))
        if found := self._take(_NUMBER):
            value = int(found[0].replace(",", ""))
            if value > MAX_DAMAGE:
                raise self._error(f"The number is above {MAX_DAMAGE:,}")
            if self._take(r"[.,][0-9]"):
                raise self._error("Damage is a whole number")
            return Dice(add=value)
        if found := self._take(r"(?:(thr(?:ust)?)|sw(?:ing)?)(?![a-wyz])"):
            if not self._st:
                raise self._error(f"“{found[0]}” needs an attacker with a ST of 1 or more")
            return thrust(self._st) if found[1] else swing(self._st)
        if self._take(r"\("):
            if depth >= MAX_NESTING:
                raise self._error(f"Brackets are nested more than {MAX_NESTING} deep")
            inner = self._sum(depth + 1)
            self._close()
            return inner
        raise self._error("Expected a number or dice, such as 9 or 2d+1")

    def _pool(self, number: int, sides: int) -> Dice:
        if not 1 <= number <= self._most_dice:
            raise self._error(f"The number of dice is from 1 to {self._most_dice:,}")
        if not 1 <= sides <= MAX_SIDES:
            raise self._error(f"A die has from 1 to {MAX_SIDES:,} sides")
        return Dice.of(number, sides=sides)

    def _close(self) -> None:
        if not self._take(r"\)"):
            raise self._error("A closing bracket is missing")

    def _take(self, pattern: str) -> re.Match[str] | None:
        while self._text[self._at : self._at + 1].isspace():
            self._at += 1
        self._start = self._at
        found = re.compile(pattern).match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def _error(self, cause: str) -> DamageTextError:
        return DamageTextError(cause, self._start)
