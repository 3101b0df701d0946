"""Finding a creature of the library from a few typed letters."""

from collections.abc import Sequence

from tracker.entry.names import matching_names
from tracker.storage.library_entries import Entry


def creatures_named(phrase: str, entries: Sequence[Entry]) -> list[tuple[Entry, bool]]:
    """Each that it could mean, and whether it gives that name in full. Those come first."""
    if not phrase.strip():
        return []
    found = matching_names(phrase.strip(), tuple(entry.name for entry in entries))
    return [(entries[index], exact) for index, exact in sorted(found, key=lambda one: not one[1])]


def origin(entry: Entry) -> str:
    return "bundled" if entry.is_bundled else "yours"
