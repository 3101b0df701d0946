"""From version 2 to version 3: where each kind of record stands, and what changes it."""

from tracker.storage.migrations.records import Json, Migrate, at, from_its_state, in_lists
from tracker.storage.migrations.to_version_3 import weapons


def _sheet(sheet: Json) -> Json:
    return at(weapons.sheet(sheet), as_read=_sheet)


def _combatant(combatant: Json) -> Json:
    return at(combatant, sheet=_sheet)


def _state(state: Json) -> Json:
    return in_lists(state, combatants=_combatant)


def _encounter(content: Json) -> Json:
    return from_its_state(weapons.encounter(at(content, state=_state)))


def _library(content: Json) -> Json:
    return in_lists(
        content, entries=lambda entry: at(entry, creature=_sheet, weapon=weapons.listed_weapon)
    )


STEP: dict[str, Migrate] = {
    "encounter": _encounter,
    "header": dict,
    "library": _library,
    "settings": dict,
}
