"""Point costs of Injury Tolerance and natural protection, and the immunities they bring."""

import math
from fractions import Fraction

from tracker.model.sheet import Sheet
from tracker.model.traits import Trait, included_in
from tracker.rules.scale import steps
from tracker.rules.steps import Term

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
_REMINDERS = {
    Trait.DIFFUSE: "Diffuse: most foes cannot slam or grapple it",
    Trait.NO_BLOOD: "No Blood: immune to blood-borne toxins",
    Trait.NO_NECK: "No Neck: cannot be choked",
    Trait.NO_EYES: "No Eyes: cannot be blinded",
    Trait.MISTY: "Misty: cannot attack or speak",
    Trait.INFILTRATION: "Infiltration: flows through the smallest gaps",
    Trait.HUMANOID_FORM: "Humanoid Form: can take a roughly human shape",
}


def point_costs(sheet: Sheet) -> list[Term]:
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
    return costs + [Term(f"{name} {level}", level * each) for name, level, each in levels if level]


def reminders(sheet: Sheet) -> list[str]:
    """The sheet's traits, with the immunities that no number carries."""
    shown = [trait for trait in Trait if trait in sheet.traits or trait in _REMINDERS]
    lines = [_REMINDERS.get(trait, trait.label) for trait in shown if sheet.has(trait)]
    levels = {
        "Toughness": sheet.toughness,
        "Hard to Kill": sheet.hard_to_kill,
        "Hard to Subdue": sheet.hard_to_subdue,
    }
    lines += [f"{name} {level}" for name, level in levels.items() if level]
    if sheet.damage_reduction > 1:
        types = ", ".join(sorted(sheet.damage_reduction_types))
        lines.append(f"Damage Reduction {sheet.damage_reduction}" + f" ({types})" * bool(types))
    if sheet.regeneration:
        lines.append(f"Regeneration ({sheet.regeneration.replace('_', ' ')})")
    lines += [f"Vulnerable to {one.source} × {one.multiplier}" for one in sheet.vulnerabilities]
    return [*lines, *sheet.other_traits]


def _modified(label: str, points: int, percent: int) -> Term:
    percent = max(_LEAST_PERCENT, percent)
    label += f" ({percent:+}%)".replace("-", "−") if percent else ""
    return Term(label, math.ceil(points * Fraction(100 + percent, 100)))
