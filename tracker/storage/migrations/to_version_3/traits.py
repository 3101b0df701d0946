"""Traits become one list, and skills get their attributes.

Words go through today's reader, so that a reminder which the rules now know applies.
"""

from typing import Any

from tracker.model.owned_traits import Owned
from tracker.model.target_words import types_among
from tracker.model.trait_words import read_trait, recognize
from tracker.storage.migrations.records import Json, in_lists, without
from tracker.storage.sheet_input import attribute_of

_LEVELLED = ("toughness", "hard_to_kill", "hard_to_subdue")
_GONE = (
    *_LEVELLED,
    *("damage_reduction", "damage_reduction_types", "regeneration", "regeneration_barred"),
    *("vulnerabilities", "switchable"),
)
_RATES = ("slow", "regular", "fast", "very_fast", "extreme")
_WEAPON_MASTER = "Reminder: Weapon Master"
_SOURCES = {
    "combat_reflexes": "Combat Reflexes",
    "fit": "Fit",
    "very_fit": "Very Fit",
    "hard_to_kill": "Hard to Kill",
    "hard_to_subdue": "Hard to Subdue",
    "high_pain_threshold": "High Pain Threshold",
    "low_pain_threshold": "Low Pain Threshold",
    "rapid_healing": "Rapid Healing",
}


def sheet(old: Json) -> Json:
    owned = [Owned.model_validate(one) for one in _owned(old)]
    lines = old.get("other_traits", [])
    # An import gave Weapon Master for every weapon, and a reminder of those that it was for.
    limits = {
        line: read_trait(line.removeprefix("Reminder: "))
        for line in lines
        if line.startswith(_WEAPON_MASTER) and "weapon_master" in old.get("traits", ())
    }
    if limits and all(one.owned and not one.fault for one in limits.values()):
        weapons = [name for one in limits.values() for name in one.owned[0].against]
        owned = [one.but(against=weapons) if one.id == "weapon_master" else one for one in owned]
        lines = [line for line in lines if line not in limits]
    traits, lines = recognize(lines, owned)
    written = [one.model_dump(mode="json", exclude_defaults=True) for one in traits]
    new = without(old, *_GONE) | {"traits": written, "other_traits": lines}
    return in_lists(new, skills=lambda one: {"attribute": attribute_of(one["name"]).value} | one)


def _owned(old: Json) -> list[Json]:
    owned: list[Json] = [{"id": name} for name in old.get("traits", ())]
    owned += ({"id": name, "level": old[name]} for name in _LEVELLED if old.get(name))
    if (divisor := old.get("damage_reduction", 1)) > 1:
        types = old.get("damage_reduction_types", ())
        owned.append({"id": "damage_reduction", "level": divisor, "types": types})
    if rate := old.get("regeneration"):
        types = old.get("regeneration_barred", ())
        owned.append({"id": "regeneration", "level": _RATES.index(rate) + 1, "types": types})
    for one in old.get("vulnerabilities", ()):
        target = {"against": [one["source"]], "types": types_among(one["source"], False)}
        owned.append({"id": "vulnerability", "level": one.get("multiplier", 2), **target})
    # These two are forms anyway.
    forms = set(old.get("switchable", ())) - {"body_of_swarm", "misty"}
    return [one | {"switchable": one["id"] in forms} for one in owned]


def roll(old: Json) -> Json:
    return {key: _with_trait_terms(value) for key, value in old.items()}


def _with_trait_terms(value: Any) -> Any:
    """Terms stand in a check, and in each choice of a defense."""
    if isinstance(value, list):
        return [_with_trait_terms(one) for one in value]
    if not isinstance(value, dict):
        return value
    name = _SOURCES.get(value.get("source", "")) if "amount" in value else None
    return value | {"source": "trait", "detail": name} if name else roll(value)
