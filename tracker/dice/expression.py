"""A dice expression in normal form: groups of dice, each with a multiplier, plus a number."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple


class Pool(NamedTuple):
    number: int
    sides: int


class Group(NamedTuple):
    """`(pools + add) x times`. A group that is not multiplied has no add of its own."""

    pools: tuple[Pool, ...]
    add: int = 0
    times: int = 1


@dataclass(frozen=True)
class Dice:
    groups: tuple[Group, ...] = ()
    add: int = 0
    # The 2d table prints "2d6-1" where GURPS prints "2d-1".
    show_sides: bool = field(default=False, compare=False)

    @staticmethod
    def of(number: int, add: int = 0, sides: int = 6) -> "Dice":
        return Dice((Group((Pool(number, sides),)),) if number else (), add)

    @property
    def is_flat(self) -> bool:
        return not self.groups

    @property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(pool for group in self.groups for pool in group.pools)

    @property
    def is_six_sided(self) -> bool:
        return {pool.sides for pool in self.pools} == {6}

    @property
    def is_multiplied(self) -> bool:
        return any(group.times > 1 for group in self.groups)

    @property
    def weighted_pools(self) -> tuple[tuple[Pool, int], ...]:
        """Each pool, with what one of its pips is worth."""
        return tuple((pool, group.times) for group in self.groups for pool in group.pools)

    @property
    def total_dice(self) -> int:
        """The number of dice once multiplied out: 12 for `6dx2`."""
        return sum(pool.number * times for pool, times in self.weighted_pools)

    @property
    def total_add(self) -> int:
        return self.add + sum(group.add * group.times for group in self.groups)

    @property
    def minimum(self) -> int:
        return self.total_dice + self.total_add

    @property
    def maximum(self) -> int:
        pips = sum(pool.number * pool.sides * times for pool, times in self.weighted_pools)
        return pips + self.total_add

    @property
    def mean(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)

    def plus(self, other: "Dice") -> "Dice":
        groups = self.groups + other.groups
        plain: Counter[int] = Counter()
        for pool in (pool for group in groups if group.times == 1 for pool in group.pools):
            plain[pool.sides] += pool.number
        merged = [group for group in groups if group.times > 1]
        if plain:
            merged.append(Group(tuple(Pool(number, sides) for sides, number in plain.items())))
        return Dice(tuple(merged), self.add + other.add)

    def times(self, factor: int) -> "Dice":
        if factor == 1:
            return self
        if self.groups and not self.is_multiplied:
            return Dice((Group(self.pools, self.add, factor),))
        scaled = tuple(group._replace(times=group.times * factor) for group in self.groups)
        return Dice(scaled, self.add * factor)

    def repeated(self, count: int) -> "Dice":
        """So many times the dice and the adds, where `times` multiplies one roll."""
        if not self.is_six_sided or self.is_multiplied:
            return self.times(count)
        return Dice.of(count * self.total_dice, count * self.add)

    def __str__(self) -> str:
        if self.is_flat:
            return str(self.add)
        return "+".join(self._write(group) for group in self.groups) + _add(self.add)

    def _write(self, group: Group) -> str:
        bare = self.is_six_sided and not self.show_sides
        pools = "+".join(
            f"{pool.number}d" if bare else f"{pool.number if pool.number > 1 else ''}d{pool.sides}"
            for pool in group.pools
        )
        if group.times == 1:
            return pools
        if group.add or len(group.pools) > 1:
            return f"({pools}{_add(group.add)})x{group.times}"
        return f"{pools}x{group.times}"


def _add(amount: int) -> str:
    return f"{amount:+}" if amount else ""


THREE_DICE = Dice.of(3)
