"""The format of a working copy: a header line, the whole fight, then a line for each change.

A line holds what changed and not the action that changed it, so reading never replays, and an
undo or a correction is stored like any other step. A portrait stands on the first line that
needs it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field
from pydantic_core import to_json

from tracker.errors import InputError
from tracker.fight.history import Done, Fight
from tracker.model.base import Frozen, Tally
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter, LogEntry
from tracker.model.roll import OwedRoll
from tracker.storage import documents
from tracker.storage.encounter_file import StoredFight, fight_in
from tracker.storage.migrations.chain import migrated
from tracker.storage.migrations.machines import with_machines
from tracker.storage.portraits import Portraits

_KIND = "working copy"


# Since 1970, and within the dates that every system can show.
Nanoseconds = Annotated[int, Field(ge=0, lt=2**63)]


class Header(Frozen):
    opened: Nanoseconds
    # The GM's own file, and a digest of it as it was last read or written.
    file: str | None = None
    digest: str | None = None
    edited: bool = False
    cast: str = ""
    # How many changes the fight has had in this working copy, and when the last was.
    changes: Tally = 0
    changed: Nanoseconds = 0

    @property
    def precedence(self) -> int:
        """The program starts with the working copy that has the highest."""
        return max(self.opened, self.changed)


class StoredChange(Frozen):
    # The new state, less its combatants and rolls.
    state: Encounter
    changed: tuple[Combatant, ...] = ()
    order: tuple[str, ...] | None = None
    kept_rolls: Tally
    rolls: tuple[OwedRoll, ...] = ()
    kept_actions: Tally
    actions: tuple[Done, ...] = ()
    kept_log: Tally
    log: tuple[LogEntry, ...] = ()
    checkpoint: Encounter | None = None


class Journal(NamedTuple):
    header: Header
    fight: Fight
    version: int
    portrait_ids: set[str]
    # Half a last line is left by a crash, and also when the file is cut short.
    torn: bool = False
    # Whole lines that could not be read, which a crash cannot cause.
    lost_changes: int = 0


def whole(header: Header, fight: Fight, portrait_ids: set[str] | None = None) -> bytes:
    """`portrait_ids`, here and in `change`, has those in the file so far, and gains the new."""
    first = documents.one_line(documents.stamped(_KIND, header))
    with documents.collector_paused():
        return first.encode() + b"\n" + _line(StoredFight.of(fight), portrait_ids)


def change(old: Fight, new: Fight, portrait_ids: set[str] | None = None) -> bytes:
    before = {who.id: who for who in old.state.combatants}
    order = tuple(who.id for who in new.state.combatants)
    kept_rolls = _shared(old.state.rolls, new.state.rolls)
    kept_actions, kept_log = _shared(old.done, new.done), _shared(old.log, new.log)
    return _line(
        StoredChange(
            state=new.state.but(combatants=(), rolls=()),
            changed=tuple(who for who in new.state.combatants if before.get(who.id) is not who),
            order=None if order == tuple(before) else order,
            kept_rolls=kept_rolls,
            rolls=new.state.rolls[kept_rolls:],
            kept_actions=kept_actions,
            actions=new.done[kept_actions:],
            kept_log=kept_log,
            log=new.log[kept_log:],
            checkpoint=None if new.checkpoint is old.checkpoint else new.checkpoint,
        ),
        portrait_ids,
    )


def read_header(line: bytes) -> tuple[int, Header]:
    """Also returns the version, which holds for every line."""
    version, content = documents.unstamped(_KIND, _object(line))
    return version, documents.validate(Header, migrated("header", version, content))


def read(data: bytes) -> Journal:
    *lines, tail = data.split(b"\n")
    version, header = read_header(lines[0] if lines else tail)
    if len(lines) < 2:
        raise InputError("It is cut short")
    portraits, lost = Portraits(), 0
    with documents.collector_paused():
        fight = fight_in(version, _object(lines[1]), portraits)
        for index, line in enumerate(lines[2:], start=2):
            try:
                content = migrated("change", version, _object(line))
                portraits.put_back(content)
                fight = _apply(fight, documents.validate(StoredChange, content))
            except (InputError, KeyError):
                lost = len(lines) - index
                break
    if version == 1:
        # Only now is the final state known, at which its history starts.
        fight = with_machines(version, replace(fight, checkpoint=fight.state, done=()))
    applied = len(lines) - 2 - lost
    header = header.but(edited=header.edited or applied > 0, changes=header.changes + applied)
    return Journal(header, fight, version, set(portraits.by_id), bool(tail or lost), lost)


def _apply(fight: Fight, step: StoredChange) -> Fight:
    everyone = {who.id: who for who in (*fight.state.combatants, *step.changed)}
    state = step.state.but(
        combatants=[everyone[one] for one in (everyone if step.order is None else step.order)],
        rolls=fight.state.rolls[: step.kept_rolls] + step.rolls,
    )
    return Fight(
        step.checkpoint or fight.checkpoint,
        fight.done[: step.kept_actions] + step.actions,
        state,
        fight.log[: step.kept_log] + step.log,
    )


def _shared(old: Sequence[object], new: Sequence[object]) -> int:
    """How many entries at the start are the same in both."""
    length = min(len(old), len(new))
    if old[:length] == new[:length]:
        return length
    return next(index for index in range(length) if old[index] != new[index])


def _line(model: BaseModel, portrait_ids: set[str] | None) -> bytes:
    return to_json(documents.plain(model, set() if portrait_ids is None else portrait_ids)) + b"\n"


def _object(line: bytes) -> dict[str, Any]:
    return documents.parse_object(line, limited=False)
