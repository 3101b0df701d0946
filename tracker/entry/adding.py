"""`/add`: a combatant from JSON, or from a sheet file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tracker.entry.context import Context, Intent
from tracker.entry.request import State, Traits, check_armor_fits
from tracker.errors import InputError
from tracker.fight.roster import Add, ImportSheets
from tracker.model.base import Frozen, Score
from tracker.model.combatant import Condition, Maneuver, Side
from tracker.model.sheet import Sheet
from tracker.model.wound import Severity
from tracker.storage import bundled, documents
from tracker.text import listed


class _Newcomer(Frozen):
    """What the JSON may hold besides the fields of a sheet, or in a looser form than they take."""

    side: Side = Side.FOE
    number: int = 1
    body: str = "humanoid"
    traits: Traits = frozenset()
    conditions: frozenset[State] = frozenset()
    wounds: Mapping[str, Severity] = {}
    hp_lost: Score = 0
    fp_lost: Score = 0


def add(text: str, context: Context) -> Intent:
    if not text:
        raise InputError('Give a sheet file, or JSON such as {"name": "Orc", "hp": 12}')
    if text.startswith("{"):
        return _from_json(documents.parse_object(text.encode()), context.action_id)
    return _from_file(text, context.action_id)


def _from_json(fields: dict[str, Any], action_id: str) -> Add:
    extras = {name: fields.pop(name) for name in _Newcomer.model_fields if name in fields}
    newcomer = documents.validate(_Newcomer, extras)
    if newcomer.body.lower() not in (plans := bundled.names_in("bodies")):
        raise InputError(f"body: “{newcomer.body[:40]}” is not one of {', '.join(plans)}")
    body = bundled.body_plan(newcomer.body.lower())
    sheet = documents.validate(
        Sheet, {"name": "Foe", **fields, "body": body, "traits": newcomer.traits}
    )
    check_armor_fits(sheet.armor, body)
    maneuvers = [one for one in Maneuver if one in newcomer.conditions]
    if maneuvers[1:]:
        raise InputError(f"{listed([one.label for one in maneuvers])} are different maneuvers")
    return Add(
        id=action_id,
        sheet=sheet,
        side=newcomer.side,
        number=newcomer.number,
        hp_lost=newcomer.hp_lost,
        fp_lost=newcomer.fp_lost,
        severities=newcomer.wounds,
        conditions=frozenset(one for one in newcomer.conditions if isinstance(one, Condition)),
        maneuver=next(iter(maneuvers), None),
    )


def _from_file(text: str, action_id: str) -> ImportSheets:
    # Loaded only now, since the window starts without the importers.
    from tracker.importers.reading import read_file

    name, _, last = text.rpartition(" ")
    path, side = (name, Side(last)) if name and last in set(Side) else (text, Side.FOE)
    file = Path(path.strip().strip("\"'"))
    adds = [
        Add(
            id=f"{action_id}.{n}",
            sheet=one.creature,
            side=side,
            hp_lost=one.hp_lost,
            fp_lost=one.fp_lost,
        )
        for n, one in enumerate(read_file(file).entries)
        if one.creature
    ]
    if not adds:
        raise InputError(f"{file.name} holds no character")
    return ImportSheets(id=action_id, adds=tuple(adds))
