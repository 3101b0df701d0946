"""From version 1 to version 2. This imports no model, since the models move on.

Each function for a record returns a new object, and gets one whose inner records are already
migrated. A field at its version 1 default may be absent. A portrait may stay in its sheet.
"""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
_Migrate = Callable[[Json], Json]
# What a function raises when a record is not in the shape that version 1 wrote.
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, ArithmeticError, RecursionError)


def _piece(piece: Json) -> Json:
    return piece


def _sheet(sheet: Json) -> Json:
    return sheet


def _combatant(combatant: Json) -> Json:
    return combatant


def _roll(roll: Json) -> Json:
    return roll


def _log_entry(entry: Json) -> Json:
    return entry


def _switches(switches: Json) -> Json:
    return switches


def _encounter(content: Json) -> Json:
    """The old actions would replay differently, so the history starts again at the state."""
    content = _without(content, "actions", "checkpoint")
    content = _at(content, state=_state)
    return _in_lists(content, log=_log_entry) | {"checkpoint": content.get("state")}


def _change(line: Json) -> Json:
    line = _without(line, "actions", "checkpoint") | {"kept_actions": 0}
    return _in_lists(_at(line, state=_state), changed=_whole_combatant, rolls=_roll, log=_log_entry)


def _library(content: Json) -> Json:
    return _in_lists(content, entries=_entry)


def _settings(content: Json) -> Json:
    return _at({"house_rules": {}} | content, house_rules=_switches)


def _state(state: Json) -> Json:
    state = _at({"rules": {}} | state, rules=_switches)
    return _in_lists(state, combatants=_whole_combatant, rolls=_roll)


def _whole_combatant(combatant: Json) -> Json:
    return _combatant(_at(combatant, sheet=_whole_sheet))


def _whole_sheet(sheet: Json) -> Json:
    return _sheet(_in_lists(_at(sheet, as_read=_whole_sheet), armor=_piece))


def _entry(entry: Json) -> Json:
    return _at(entry, creature=_whole_sheet, armor=lambda outfit: _in_lists(outfit, pieces=_piece))


def _without(record: Json, *keys: str) -> Json:
    return {key: value for key, value in record.items() if key not in keys}


def _at(record: Json, **migrations: _Migrate) -> Json:
    return record | {
        key: _attempt(migrate, record[key]) for key, migrate in migrations.items() if key in record
    }


def _in_lists(record: Json, **migrations: _Migrate) -> Json:
    return record | {
        key: [_attempt(migrate, one) for one in record[key]]
        for key, migrate in migrations.items()
        if isinstance(record.get(key), list)
    }


def _attempt(migrate: _Migrate, record: object) -> object:
    """A malformed record is passed on as it is, for validation to name the fault and its place."""
    try:
        return migrate(record) if isinstance(record, dict) else record
    except _MALFORMED:
        return record


STEP: dict[str, _Migrate] = {
    "encounter": _encounter,
    "header": dict,
    "change": _change,
    "library": _library,
    "settings": _settings,
}
