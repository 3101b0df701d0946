"""The autosaved copy of one fight, which only one running program may hold."""

import contextlib
import secrets
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.storage import disk, documents, journal
from tracker.storage.backups import Backups
from tracker.storage.encounter_file import DamagedFileError
from tracker.storage.journal import Header
from tracker.storage.migrations.chain import VERSION

SUFFIX = ".journal"
_MAX_BYTES = 10 * documents.MAX_BYTES
_CAST_SHOWN = 3


class InUseError(InputError):
    def __init__(self) -> None:
        super().__init__("That fight is open in another window of this program")


class Listing(NamedTuple):
    path: Path
    header: Header
    changed: datetime


class WorkingCopy:
    def __init__(self, path: Path, header: Header, fight: Fight) -> None:
        self.path = path
        self.header = header
        self.fight = fight
        # Whether it was read from a file of an older version.
        self.is_migrated = False
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)
        # What the file holds, or None while it must be written whole.
        self._on_disk: Fight | None = None
        self._portrait_ids: set[str] = set()
        # A file of an older version is not written over until it has been copied here.
        self._copy_due: tuple[Path, bytes] | None = None

    @staticmethod
    def new(folder: Path, fight: Fight, **header: object) -> "WorkingCopy":
        path = folder / f"{secrets.token_hex(6)}{SUFFIX}"
        return WorkingCopy(path, Header(opened=time.time_ns()).but(**header), fight)

    @staticmethod
    def resume(path: Path, backups: Backups) -> tuple["WorkingCopy", str | None]:
        """Take up a stored fight. Also returns a warning if part of it was damaged."""
        copy = WorkingCopy(path, Header(opened=0), Fight())
        copy._take_lock()
        try:
            stored = journal.read(data := documents.read_bytes(path, _MAX_BYTES))
        except InputError as error:
            copy.release()
            if isinstance(error, disk.DiskError | documents.NewerVersionError):
                raise
            raise DamagedFileError(path, error) from None
        copy.header, copy.fight = stored.header, stored.fight
        if stored.version < VERSION:
            copy.is_migrated = True
            copy._copy_due = backups.place_for_old_version(path, stored.version, data), data
            with contextlib.suppress(disk.DiskError):
                disk.write_once(*copy._copy_due)
        elif not stored.torn:
            copy._on_disk, copy._portrait_ids = stored.fight, stored.portrait_ids
        if not stored.lost_changes:
            return copy, None
        warning = (
            f"The autosave was damaged, and opens without its last {stored.lost_changes} changes."
        )
        with contextlib.suppress(disk.DiskError):
            warning += f" The damaged file is kept as {disk.set_aside(path, as_a_copy=True)}."
        return copy, warning

    def store(self) -> None:
        """Bring the file up to date: by one more line if it is sound, and else from scratch."""
        on_disk, self._on_disk = self._on_disk, None
        if on_disk is not None:
            with contextlib.suppress(disk.DiskError):
                if on_disk is not self.fight:
                    disk.append(self.path, journal.change(on_disk, self.fight, self._portrait_ids))
                self._on_disk = self.fight
                return
        self.rewrite()

    def rewrite(self) -> None:
        self._on_disk = None
        self._take_lock()
        if self._copy_due:
            disk.write_once(*self._copy_due)
            self._copy_due = None
        names = [who.name for who in self.fight.state.combatants]
        cast = ", ".join(names[:_CAST_SHOWN])
        if len(names) > _CAST_SHOWN:
            cast += "…"
        self.header, self._portrait_ids = self.header.but(cast=cast), set()
        data = journal.whole(self.header, self.fight, self._portrait_ids)
        disk.write_whole(self.path, data, make_folder=True)
        self._on_disk = self.fight

    def release(self, discard: bool = False) -> None:
        if discard:
            with contextlib.suppress(OSError):
                self.path.unlink()
        self._lock.release(force=True)
        if discard:
            with contextlib.suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def _take_lock(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise InUseError from None
        except (OSError, NotImplementedError):
            # A drive without locks must not stop the fight from opening or being saved. If the
            # folder cannot be written at all, saving says why.
            pass


def stored_in(folder: Path) -> list[Listing]:
    """Every working copy, the latest opened first. One with a damaged header is listed too."""
    found = []
    with contextlib.suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with contextlib.suppress(OSError), path.open("rb") as file:
                status = path.stat()
                try:
                    _, header = journal.read_header(file.readline(100_000))
                except InputError:
                    header = Header(opened=status.st_mtime_ns, edited=True)
                if not header.edited and file.readline() and file.read(1):
                    header = header.but(edited=True)
                found.append(Listing(path, header, datetime.fromtimestamp(status.st_mtime)))
    return sorted(found, key=lambda listing: listing.header.opened, reverse=True)
