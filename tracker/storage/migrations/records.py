"""Changing the records of a file as plain JSON, since the models move on."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Migrate = Callable[[Json], Json]
# What a function raises when a record is not in the shape that its version wrote.
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, ArithmeticError, RecursionError)


def without(record: Json, *keys: str) -> Json:
    return {key: value for key, value in record.items() if key not in keys}


def at(record: Json, **migrations: Migrate) -> Json:
    return record | {
        key: _attempt(migrate, record[key]) for key, migrate in migrations.items() if key in record
    }


def in_lists(record: Json, **migrations: Migrate) -> Json:
    return record | {
        key: [_attempt(migrate, one) for one in record[key]]
        for key, migrate in migrations.items()
        if isinstance(record.get(key), list)
    }


def _attempt(migrate: Migrate, record: object) -> object:
    """A malformed record is passed on as it is, for validation to name the fault and its place."""
    try:
        return migrate(record) if isinstance(record, dict) else record
    except _MALFORMED:
        return record


def from_its_state(encounter: Json) -> Json:
    """The old actions would replay differently, so the history starts again at the state."""
    return without(encounter, "actions") | {"checkpoint": encounter.get("state")}
