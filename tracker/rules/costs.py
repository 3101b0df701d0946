"""Point costs of Injury Tolerance and natural protection."""

import math
from fractions import Fraction
from typing import NamedTuple

from tracker.model.owned_traits import included_in
from tracker.model.sheet import Sheet
from tracker.model.traits import TRAITS, Trait
from tracker.rules.scale import steps

_LEAST_PERCENT = -80


class Cost(NamedTuple):
    label: str
    amount: int


def point_costs(sheet: Sheet) -> list[Cost]:
    natural = [piece for piece in sheet.armor if piece.natural]
    levels = (
        ("Natural DR", sum(piece.dr for piece in natural), 5),
        ("Natural EP", sum(piece.ep for piece in natural if isinstance(piece.ep, int)), 2),
    )
    costs = [Cost(f"{name} {level}", level * each) for name, level, each in levels if level]
    free = included_in({one.id for one in sheet.traits})
    paid_for = [one for one in sheet.traits if one.id not in free]
    for owned in (one for one in paid_for if one.rule.points):
        times = steps(owned.level) if owned.id is Trait.DAMAGE_REDUCTION else owned.level
        percent = sum(one.rule.percent for one in paid_for if _modifies(one.id) is owned.id)
        percent += {0: 0, 1: -40}.get(len(owned.types), -20)
        costs.append(_modified(owned.but(types=()).label, owned.rule.points * times, percent))
    return costs


def _modifies(trait: Trait) -> Trait:
    return _modifies(needs[0]) if (needs := TRAITS[trait].needs) else trait


def _modified(label: str, points: int, percent: int) -> Cost:
    percent = max(_LEAST_PERCENT, percent)
    label += f" ({percent:+}%)".replace("-", "−") if percent else ""
    return Cost(label, math.ceil(points * Fraction(100 + percent, 100)))
