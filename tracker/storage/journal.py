"""A fight as lines of JSON: the whole of it, and then a line for each change.

The store keeps each as a row. In versions 1 and 2 they made up a file, under a header line.
A line holds what changed and not the action that changed it, so reading never replays, and an
undo or a correction is stored like any other step. A portrait stands on the first line that
needs it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field
from pydantic_core import to_json

from tracker.errors import InputError
from tracker.fight.history import ActionTaken, Fight
from tracker.model.base import Frozen, Tally
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter, LogEntry
from tracker.model.roll import Roll
from tracker.storage import documents
from tracker.storage.encounter_file import StoredFight, fight_in
from tracker.storage.migrations.chain import migrated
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


class StoredChange(Frozen):
    # The new state, less its combatants and rolls.
    state: Encounter
    changed: tuple[Combatant, ...] = ()
    order: tuple[str, ...] | None = None
    kept_rolls: Tally
    rolls: tuple[Roll, ...] = ()
    kept_actions: Tally
    actions: tuple[ActionTaken, ...] = ()
    kept_log: Tally
    log: tuple[LogEntry, ...] = ()
    checkpoint: Encounter | None = None


class Journal(NamedTuple):
    header: Header
    fight: Fight
    version: int
    # Half a last line is left by a crash, and also when the file is cut short.
    torn: bool = False
    # Whole lines that could not be read, which a crash cannot cause.
    lost_changes: int = 0


def whole(fight: Fight, portrait_ids: set[str] | None = None) -> bytes:
    """`portrait_ids`, here and in `change`, has those written so far, and gains the new."""
    with documents.collector_paused():
        return line_of(StoredFight.of(fight), portrait_ids)


def change(old: Fight, new: Fight, portrait_ids: set[str] | None = None) -> bytes:
    before = {who.id: who for who in old.state.combatants}
    order = tuple(who.id for who in new.state.combatants)
    kept_rolls = _shared(old.state.rolls, new.state.rolls)
    kept_actions, kept_log = _shared(old.done, new.done), _shared(old.log, new.log)
    return line_of(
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


def folded(version: int, first: bytes, changes: Sequence[bytes]) -> tuple[Fight, set[str]]:
    """The lines are folded as plain JSON, so that old ones are migrated once, and whole."""
    portraits = Portraits()
    with documents.collector_paused():
        content = _object(first)
        for line in changes:
            _fold(content, _object(line))
        return fight_in(version, content, portraits), set(portraits.by_id)


def read(data: bytes) -> Journal:
    """The file of an earlier version, as far as it is sound."""
    *lines, tail = data.split(b"\n")
    version, content = documents.unstamped(_KIND, _object(lines[0] if lines else tail))
    header = documents.validate(Header, migrated("header", version, content))
    if len(lines) < 2:
        raise InputError("It is cut short")
    changes = lines[2:]

    def is_damaged(count: int) -> bool:
        try:
            folded(version, lines[1], changes[:count])
        except InputError:
            return True
        return False

    applied = len(changes)
    if is_damaged(applied):
        applied = bisect_left(range(1, applied + 1), True, key=is_damaged)
    fight, _ = folded(version, lines[1], changes[:applied])
    lost = len(changes) - applied
    header = header.but(edited=header.edited or applied > 0, changes=header.changes + applied)
    return Journal(header, fight, version, bool(tail or lost), lost)


def _fold(fight: dict[str, Any], step: dict[str, Any]) -> None:
    try:
        old = fight["state"]
        everyone = {who["id"]: who for who in old.get("combatants", []) + step.get("changed", [])}
        fight["state"] = step["state"] | {
            "combatants": [everyone[one] for one in step.get("order", everyone)],
            "rolls": old.get("rolls", [])[: step["kept_rolls"]] + step.get("rolls", []),
        }
        for key in ("actions", "log"):
            fight.setdefault(key, [])[step[f"kept_{key}"] :] = step.get(key, [])
        fight["checkpoint"] = step.get("checkpoint", fight["checkpoint"])
        fight["portraits"] = fight.get("portraits", {}) | step.get("portraits", {})
    except (AttributeError, LookupError, TypeError):
        raise InputError("A line is not a change to the fight") from None


def _shared(old: Sequence[object], new: Sequence[object]) -> int:
    """How many entries at the start are the same in both."""
    length = min(len(old), len(new))
    if old[:length] == new[:length]:
        return length
    return next(index for index in range(length) if old[index] != new[index])


def line_of(model: BaseModel, portrait_ids: set[str] | None = None) -> bytes:
    return to_json(documents.plain(model, set() if portrait_ids is None else portrait_ids)) + b"\n"


def _object(line: bytes) -> dict[str, Any]:
    return documents.parse_object(line, limited=False)
