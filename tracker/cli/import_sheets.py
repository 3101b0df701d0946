"""`import`: what the importers make of some files."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tracker.dice.damage import DamageType
from tracker.errors import InputError
from tracker.importers.attacks import is_usable
from tracker.importers.findings import Imported
from tracker.importers.reading import DAMAGED_PART, files_in, read_file
from tracker.model.attack import Attack
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.sheet import Sheet
from tracker.model.traits import Trait
from tracker.rules.armor import Threat, pieces_at
from tracker.storage.library_entries import Entry
from tracker.storage.sheet_input import TraitFields

_TYPES_SHOWN = tuple(map(DamageType, ("cr", "cut", "imp", "pi", "burn")))
_AS_STORED = {"name", "hp", "ht", "st", "dx", "iq", "sm", "db"}
_IDS = {"pieces": {"__all__": {"id"}}}


def import_sheets(paths: Sequence[Path], as_json: bool) -> int:
    status, files = 0, list(files_in(paths))
    if not files:
        raise InputError("Those folders hold no sheets, equipment lists or body plans")
    for path in files:
        try:
            imported = read_file(path)
        except InputError as error:
            print(f"combat-tracker: {path}: {error}", file=sys.stderr)
            if as_json:
                print(json.dumps({"file": str(path), "error": str(error)}))
            status = 1
            continue
        for finding in imported.findings:
            if finding.text.startswith(DAMAGED_PART):
                print(f"combat-tracker: {path}: {finding.text}", file=sys.stderr)
                status = 1
        if as_json:
            for line in _lines(imported):
                print(json.dumps({"file": str(path), **line}))
        else:
            print(path, *(f"  {kind}: {text}" for kind, text in imported.findings), sep="\n")
    return status


def _lines(imported: Imported) -> list[dict[str, Any]]:
    """A line for each character, body plan and effect, and one for all the armor and weapons."""
    warnings = [text for kind, text in imported.findings if kind != "read"]
    lines = [_described(entry) for entry in imported.entries if not (entry.armor or entry.weapon)]
    weapons = [one.weapon.model_dump(mode="json") for one in imported.entries if one.weapon]
    armor = [
        entry.armor.model_dump(mode="json", exclude=_IDS)
        for entry in imported.entries
        if entry.armor
    ]
    if armor or weapons:
        lines.append({"armor": armor} | ({"weapons": weapons} if weapons else {}))
    return [line | {"warnings": warnings} for line in lines]


def _described(entry: Entry) -> dict[str, Any]:
    if entry.effect:
        return {"name": entry.name, "effect": entry.effect.model_dump(mode="json")}
    sheet = entry.creature or Sheet.model_validate({"name": entry.name, "body": entry.body})
    locations = [_location(sheet, location) for location in sheet.body.locations]
    if entry.body:
        return {"name": entry.name, "locations": locations}
    return {
        **sheet.model_dump(mode="json", include=_AS_STORED),
        "traits": sorted(
            one.id
            for one in sheet.traits
            if not (one.rule.needs_a_target or one.id in TraitFields.model_fields)
        ),
        "damage_reduction": sheet.level(Trait.DAMAGE_REDUCTION) or 1,
        "per": sheet.full_per,
        "dodge": sheet.basic_dodge,
        "parry": _best((one.parry_score for one in sheet.attacks), sheet.parry),
        "block": _best((one.block for one in sheet.attacks), sheet.block),
        "skills": {one.name: one.level for one in sheet.skills},
        "spells": {one.name: one.level for one in sheet.spells},
        "speed": sheet.basic_speed,
        "current_hp": sheet.hp - entry.hp_lost,
        "locations": locations,
        "attacks": [_attack(one, sheet.st) for one in sheet.attacks],
    }


def _best(scores: Iterable[int | None], otherwise: int | None) -> int | None:
    return max((one for one in scores if one is not None), default=otherwise)


def _attack(attack: Attack, st: int) -> dict[str, Any]:
    loads = (attack.shots or 1) if attack.reloads_by_round else 1
    return attack.model_dump(mode="json", exclude={"order"}) | {
        "reload_seconds": attack.reload_seconds and attack.reload_seconds * loads,
        "skill_name": attack.skill_name or None,
        "reach": attack.reach or None,
        "usable": is_usable(attack, st),
    }


def _location(sheet: Sheet, location: Location) -> dict[str, Any]:
    role = location.role
    return {
        "name": location.name,
        "role": "limb" if role.is_limb else "extremity" if role.is_extremity else role,
        "dr": {
            kind: sum(
                piece.book_dr(kind)
                for piece in pieces_at(
                    Combatant(id="", name=sheet.name, sheet=sheet), location, Threat(kind)
                )
            )
            for kind in _TYPES_SHOWN
        },
    }
