"""The folder of working copies: listing them, and discarding one."""

import contextlib
import os
import time
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tracker.errors import InputError
from tracker.model.combatant import Side
from tracker.model.encounter import Encounter
from tracker.storage import disk, journal, progress
from tracker.storage.backups import Backups
from tracker.storage.journal import Header
from tracker.text import DAY, listed

SUFFIX = ".journal"
DAYS_TO_BRING_BACK = 30
_CAST_SHOWN = 4
_DISCARDED = "discarded"


class InUseError(InputError):
    def __init__(self) -> None:
        super().__init__("That fight is open in another window of this program")


class Listing(NamedTuple):
    path: Path
    header: Header
    changed: datetime
    save: progress.Save | None

    @property
    def is_in_use(self) -> bool:
        lock = lock_of(self.path)
        try:
            take(lock)
        except InUseError:
            return True
        lock.release()
        return False


def lock_of(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)


def take(lock: FileLock) -> None:
    try:
        lock.acquire()
    except Timeout:
        raise InUseError from None
    except (OSError, NotImplementedError):
        # A drive without locks must not stop the fight from opening or being saved. If the
        # folder cannot be written at all, saving says why.
        pass


def cast_of(encounter: Encounter) -> str:
    """Foes first, since the party is the same in every fight."""
    everyone = sorted(encounter.combatants, key=lambda who: who.side != Side.FOE)
    kinds: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    for who in everyone:
        kinds.setdefault(kind := who.name.rstrip("0123456789 ") or who.name, who.name)
        sizes[kind] += 1
    shown = list(kinds)[:_CAST_SHOWN]
    names = [f"{one[:30]} ×{sizes[one]}" if sizes[one] > 1 else kinds[one][:30] for one in shown]
    rest = len(everyone) - sum(sizes[one] for one in shown)
    return listed([*names, f"{rest} more"] if rest else names)


def stored_in(folder: Path) -> list[Listing]:
    """Every working copy, however damaged, with the one to start with first."""
    paths: set[Path] = set()
    with contextlib.suppress(OSError):
        for suffix in (SUFFIX, progress.SUFFIX):
            paths |= {path.with_suffix(SUFFIX) for path in folder.glob(f"*{suffix}")}
    found = [one for path in sorted(paths) if (one := listing_of(path))]
    return sorted(found, key=lambda listing: listing.header.precedence, reverse=True)


def listing_of(path: Path) -> Listing | None:
    note, header, written = progress.read(path), None, 0
    with contextlib.suppress(OSError), path.open("rb") as file:
        written = max(path.stat().st_mtime_ns, 1)
        with contextlib.suppress(InputError):
            _, header = journal.read_header(file.readline(100_000))
            if not (note and header.edited) and file.readline() and file.read(1):
                header = header.but(edited=True, changed=written)
    if note and (header is None or note.header.changes > header.changes):
        header = note.header.but(edited=True)
    if header is None and not written:
        return None
    header = header or Header(opened=written, edited=True)
    changed = datetime.fromtimestamp((header.changed or written or header.opened) / 1e9)
    return Listing(path, header, changed, note.save if note else None)


def delete(path: Path) -> None:
    # The note first: left alone, it would tell of a lost fight.
    for suffix in (progress.SUFFIX, SUFFIX, ".lock"):
        with contextlib.suppress(OSError):
            path.with_suffix(suffix).unlink()


def discard(path: Path) -> None:
    """Out of the list, but not yet off the disk."""
    take(lock := lock_of(path))
    try:
        _move(path, path.parent / _DISCARDED / path.name)
    finally:
        lock.release()
    delete(path)


def bring_back(path: Path) -> None:
    _move(path.parent / _DISCARDED / path.name, path)


def clear_discarded(folder: Path, backups: Backups) -> None:
    with contextlib.suppress(OSError):
        for path in (folder / _DISCARDED).iterdir():
            if time.time() - path.stat().st_mtime > DAYS_TO_BRING_BACK * DAY:
                backups.forget(folder / path.name)
                path.unlink()


def _move(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(exist_ok=True)
        for suffix in (progress.SUFFIX, SUFFIX):
            if (part := source.with_suffix(suffix)).exists():
                os.utime(part.replace(target.with_suffix(suffix)))
    except OSError as error:
        raise disk.DiskError("move", source, error) from error
