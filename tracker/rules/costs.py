"""Point costs of Injury Tolerance and natural protection."""

import math
from fractions import Fraction
from typing import NamedTuple

from tracker.model.sheet import Sheet
from tracker.model.traits import Trait, included_in
from tracker.rules.scale import steps

POINTS = {
    Trait.UNLIVING: 20,
    Trait.HOMOGENOUS: 40,
    Trait.DIFFUSE: 100,
    Trait.NO_BLOOD: 5,
    Trait.NO_BRAIN: 5,
    Trait.NO_EYES: 5,
    Trait.NO_HEAD: 7,
    Trait.NO_NECK: 5,
    Trait.NO_VITALS: 5,
    Trait.UNBREAKABLE_BONES: 10,
    Trait.INDEPENDENT_BODY_PARTS: 35,
}
PERCENTS = {
    Trait.INDEPENDENT_BODY_PARTS: {
        Trait.DETACHABLE_HEAD: 15,
        Trait.INSTANT_REATTACHMENT: 50,
        Trait.NO_REATTACHMENT: -60,
        Trait.REATTACHMENT_ONLY: -50,
    },
    Trait.DIFFUSE: {
        Trait.INFILTRATION: 40,
        Trait.SWARM: 80,
        Trait.BODY_OF_SWARM: 0,
        Trait.SCATTER: 40,
        Trait.ACTS_WHILE_SCATTERED: 80,
        Trait.FLYING_SWARM: 30,
        Trait.HUMANOID_FORM: 50,
        Trait.TENUOUS_FORM: -50,
        Trait.MISTY: -40,
        Trait.CASTS_WHILE_MISTY: 20,
    },
}
_LEAST_PERCENT = -80


class Cost(NamedTuple):
    label: str
    amount: int


def point_costs(sheet: Sheet) -> list[Cost]:
    paid_for = sheet.traits - included_in(sheet.traits)
    costs = []
    for trait, points in POINTS.items():
        if trait in paid_for:
            modifiers = PERCENTS.get(trait, {})
            percent = sum(modifiers[one] for one in modifiers if one in paid_for)
            costs.append(_modified(trait.label, points, percent))
    if sheet.damage_reduction > 1:
        limit = {0: 0, 1: -40}.get(len(sheet.damage_reduction_types), -20)
        label = f"Damage Reduction {sheet.damage_reduction}"
        costs.append(_modified(label, 25 * steps(sheet.damage_reduction), limit))
    natural = [piece for piece in sheet.armor if piece.natural]
    levels = (
        ("Natural DR", sum(piece.dr for piece in natural), 5),
        ("Natural EP", sum(piece.ep for piece in natural if isinstance(piece.ep, int)), 2),
        ("Toughness", sheet.toughness, 3),
    )
    return costs + [Cost(f"{name} {level}", level * each) for name, level, each in levels if level]


def _modified(label: str, points: int, percent: int) -> Cost:
    percent = max(_LEAST_PERCENT, percent)
    label += f" ({percent:+}%)".replace("-", "−") if percent else ""
    return Cost(label, math.ceil(points * Fraction(100 + percent, 100)))
