"""The working copies and the library of versions 1 and 2, which were files. They are only read."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from tracker.dice import rolling
from tracker.errors import InputError
from tracker.fight.campaign import CAMP, Campaign, Page, PageKind, back_at_camp
from tracker.fight.history import Fight
from tracker.model.combatant import Side
from tracker.model.encounter import Encounter, LogEntry
from tracker.storage import documents, journal, tables
from tracker.storage.library_entries import Shelf
from tracker.storage.migrations.chain import migrated
from tracker.storage.salvage import sound_parts
from tracker.text import DAY, count

_MAX_BYTES = 10 * documents.MAX_BYTES
OLDER_FIGHT = (
    "This fight was saved by an earlier version of the program. Its combatants, wounds and log "
    "are all here, but undo and corrections reach back only to this point."
)
_NEWS = "All your unsaved fights are listed at the camp, which has the party of the latest."


def bring_in_old_files(folder: Path, db: Connection) -> list[str]:
    """Returns what the GM must be told."""
    notices: list[str] = []
    for change in _library(folder, notices):
        tables.write_entries(db, change)
    dated = []
    for path in sorted(folder.glob("fights/*.journal")):
        try:
            dated.append(_working_copy(path, notices))
        except InputError as error:
            notices.append(f"The autosave {path} cannot be read, and is left as it is. {error}.")
    pages = [page for _, page in sorted(dated, key=lambda one: one[0])]
    if pages := [one for one in pages if one.fight and one.fight.state.combatants + one.fight.log]:
        # Foes that were prepared since must not leave the campaign without its party.
        latest = next(filter(_has_a_party, reversed(pages)), pages[-1])
        everything = {page.id: page for page in (_camp_after(latest), *pages)}
        tables.write_campaign(db, Campaign(pages=everything, open=pages[-1].id), None, {})
        notices += [OLDER_FIGHT, _NEWS]
    return notices


def _library(folder: Path, notices: list[str]) -> Iterator[Shelf]:
    changes = sorted(folder.glob(f"library-changes/{'[0-9]' * 9}-*.json"))
    for path in (*folder.glob("library.json"), *changes):
        try:
            document = documents.parse_object(documents.read_bytes(path))
            content = migrated("library", *documents.unstamped("library", document))
            shelf, fault = sound_parts(Shelf, content)
        except InputError as error:
            notices.append(
                f"The library file {path} cannot be read, and is left as it is. {error}."
            )
            continue
        if fault:
            notices.append(f"Part of {path} cannot be read, and the rest is in use. {fault}.")
        seen, entries = set(), []
        for entry in shelf.entries:
            # An id may have been repeated by hand.
            entries.append(entry.but(id=rolling.new_seed()) if entry.id in seen else entry)
            seen.add(entry.id)
        yield shelf.but(entries=entries)


def _working_copy(path: Path, notices: list[str]) -> tuple[tuple[int, int], Page]:
    """With when it was changed and opened."""
    found = journal.read(documents.read_bytes(path, _MAX_BYTES))
    header, lost = found.header, found.lost_changes or int(found.torn)
    changed = path.stat().st_mtime_ns if header.edited else header.changed
    # Version 2 noted beside each how far it had got, and when.
    with contextlib.suppress(InputError):
        note = documents.parse_object(documents.read_bytes(path.with_suffix(".progress")))
        later = documents.validate(journal.Header, note.get("header", {}))
        changed = max(header.changed, later.changed)
        lost = max(found.lost_changes, later.changes - header.changes)
    name = Path(header.file).stem[:200] if header.file else ""
    if lost:
        notices.append(
            f"The autosave of {name or header.cast or 'a fight'} was damaged or behind, and opens "
            f"without its last {count(lost, 'change')}."
        )
    page = Page(kind=PageKind.LOOSE, name=name, fight=found.fight)
    return (changed, header.opened), replace(page, file=header.file, digest=header.digest)


def _has_a_party(page: Page) -> bool:
    assert page.fight
    return any(who.side is Side.PARTY for who in page.fight.state.combatants)


def _camp_after(page: Page) -> Page:
    assert page.fight
    last = page.fight.state
    state = back_at_camp(Encounter(rules=last.rules), last.but(round=0, turn=None))
    text = f"The party and the rules are those of {page.name or 'the fight changed last'}."
    line = LogEntry(action=rolling.new_seed(), day=state.clock // DAY, text=text, for_players="")
    log = (line,) if state.combatants else ()
    return Page(id=CAMP, kind=PageKind.CAMP, fight=Fight(state, (), state, log))
