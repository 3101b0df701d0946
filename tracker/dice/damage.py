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
    NO_WOUNDING = "nw"
    NO_BLUNT_TRAUMA = "nbt"
    INCENDIARY = "inc"
    # These are only shown, but that the last two come with EXPLOSION.
    SURGE = "sur"
    RADIATION = "rad"
    EXPLOSION_BY_TWOS = "ex/2"
    EXPLOSION_STARRED = "ex*"


OTHER_EXPLOSIONS = frozenset({Tag.EXPLOSION_BY_TWOS, Tag.EXPLOSION_STARRED})


@dataclass(frozen=True)
class Dosage:
    """How a poison works: the modifier to the HT roll that resists it, and its cycles."""

    resist: int | None = None
    cycles: int = 1
    seconds_apart: int = 1

    def __str__(self) -> str:
        resist = "" if self.resist is None else f"resist HT{self.resist:+}"
        cycles = f"{self.cycles} cycles every {self.seconds_apart} s" if self.cycles > 1 else ""
        return f"{resist} {cycles}".strip()


@dataclass(frozen=True)
class Rider:
    """A follow-up, or else linked damage."""

    damage: "Damage"
    is_follow_up: bool
    dosage: Dosage = Dosage()

    @property
    def is_poison(self) -> bool:
        return self.dosage != Dosage()

    def __str__(self) -> str:
        return (
            f"{'follow-up' if self.is_follow_up else 'linked'} {self.damage} {self.dosage}".strip()
        )


@dataclass(frozen=True)
class Carried:
    """All that a damage text holds besides its own damage."""

    fragments: "Damage | None" = None
    riders: tuple[Rider, ...] = ()
    note: str = ""

    def __str__(self) -> str:
        fragments = f"[{self.fragments}]" if self.fragments else ""
        note = f"+ {self.note}" if self.note else ""
        return " ".join(filter(None, [fragments, *map(str, self.riders), note]))


@dataclass(frozen=True)
class Damage:
    amount: Dice
    type: DamageType
    divisor: Quantity = Fraction(1)
    tags: frozenset[Tag] = frozenset()
    # A multiplier that is not whole, which applies to the total.
    factor: Fraction = Fraction(1)
    per_point: bool = False
    carried: Carried = Carried()

    @property
    def is_explosion(self) -> bool:
        return Tag.EXPLOSION in self.tags

    def __str__(self) -> str:
        return write_damage(
            self.written_amount, self.divisor, self.type, self.tags, self.per_point, self.carried
        )

    @property
    def written_amount(self) -> str:
        if self.factor == 1:
            return str(self.amount)
        is_sum = self.amount.add or self.amount.pools[1:] or self.amount.is_multiplied
        return f"{f'({self.amount})' if is_sum else self.amount}x{write_divisor(self.factor)}"

    @property
    def riders(self) -> tuple[Rider, ...]:
        spark = Rider(Damage(Dice(add=1), DamageType.BURNING), is_follow_up=False)
        parts = (self, *(rider.damage for rider in self.carried.riders if not rider.is_poison))
        is_incendiary = any(Tag.INCENDIARY in part.tags for part in parts)
        return (*self.carried.riders, *([spark] if is_incendiary else []))


def write_damage(
    amount: str,
    divisor: Quantity,
    kind: DamageType | None,
    tags: frozenset[Tag],
    per_point: bool,
    carried: Carried,
) -> str:
    if divisor != 1:
        amount += f"({write_divisor(divisor)})"
    if tags & OTHER_EXPLOSIONS:
        tags -= {Tag.EXPLOSION}
    each = "/point" if per_point else ""
    words = [amount, f"{kind or ''}{each}", *(tag for tag in Tag if tag in tags), str(carried)]
    return " ".join(filter(None, words))


def write_divisor(divisor: Quantity) -> str:
    """Write a divisor as the books do, and so that it reads back exactly."""
    if divisor == INFINITE:
        return "∞"
    decimal = f"{float(divisor):f}".rstrip("0").rstrip(".")
    return decimal if Fraction(decimal) == divisor else str(divisor)
