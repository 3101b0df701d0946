"""An amount of damage with its divisor, type and tags."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from tracker.dice.expression import Dice

INFINITE = math.inf
# An exact number. The only float that it ever holds is INFINITE.
Quantity = Fraction | float


class DamageType(StrEnum):
    CRUSHING = "cr"
    CUTTING = "cut"
    IMPALING = "imp"
    SMALL_PIERCING = "pi-"
    PIERCING = "pi"
    LARGE_PIERCING = "pi+"
    HUGE_PIERCING = "pi++"
    BURNING = "burn"
    CORROSION = "cor"
    TOXIC = "tox"
    FATIGUE = "fat"

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def is_piercing(self) -> bool:
        return self.value.startswith("pi")

    @property
    def is_pointed(self) -> bool:
        return self.is_piercing or self is DamageType.IMPALING

    @property
    def is_edged(self) -> bool:
        return self.is_pointed or self is DamageType.CUTTING

    @property
    def is_impact(self) -> bool:
        return self.is_edged or self is DamageType.CRUSHING

    @property
    def eats_flesh(self) -> bool:
        return self in (DamageType.BURNING, DamageType.CORROSION)


class Tag(StrEnum):
    EXPLOSION = "ex"
    TIGHT_BEAM = "tbb"
    DOUBLE_KNOCKBACK = "dkb"
    NO_KNOCKBACK = "nkb"


@dataclass(frozen=True)
class Damage:
    amount: Dice
    type: DamageType
    divisor: Quantity = Fraction(1)
    tags: frozenset[Tag] = frozenset()

    @property
    def is_explosion(self) -> bool:
        return Tag.EXPLOSION in self.tags

    def __str__(self) -> str:
        divisor = "" if self.divisor == 1 else f"({write_divisor(self.divisor)})"
        tags = [tag for tag in Tag if tag in self.tags]
        return " ".join([f"{self.amount}{divisor}", self.type, *tags])


def write_divisor(divisor: Quantity) -> str:
    """Write a divisor as the books do, and so that it reads back exactly."""
    if divisor == INFINITE:
        return "∞"
    decimal = f"{float(divisor):f}".rstrip("0").rstrip(".")
    return decimal if Fraction(decimal) == divisor else str(divisor)
