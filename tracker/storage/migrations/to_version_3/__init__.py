"""From version 2 to version 3: where each kind of record stands, and what changes it."""

from tracker.storage.migrations.records import Json, Migrate, at, from_its_state, in_lists
from tracker.storage.migrations.to_version_3 import effects, rolls, traits, weapons


def _sheet(sheet: Json) -> Json:
    return traits.sheet(at(weapons.sheet(sheet), as_read=_sheet))


def _combatant(combatant: Json) -> Json:
    return at(combatant, sheet=_sheet)


def _state(state: Json) -> Json:
    return in_lists(state, combatants=_combatant, rolls=traits.roll)


def _with_effects(state: Json) -> Json:
    state = in_lists(state, combatants=effects.combatant)
    return in_lists(state, rolls=lambda owed: rolls.roll(owed, state["combatants"]))


def _encounter(content: Json) -> Json:
    armed = weapons.encounter(at(content, state=_state))
    return from_its_state(at(armed, state=_with_effects))


def _entry(entry: Json) -> Json:
    return at(entry, creature=_sheet, weapon=weapons.listed_weapon, effect=effects.effect)


def _library(content: Json) -> Json:
    return in_lists(content, entries=_entry)


STEP: dict[str, Migrate] = {
    "encounter": _encounter,
    "header": dict,
    "library": _library,
    "settings": dict,
}
