"""The autosaved copy of one fight, which only one running program may hold."""

import contextlib
import secrets
import time
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.storage import disk, documents, journal
from tracker.storage.encounter_file import DamagedFileError
from tracker.storage.journal import Header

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
        self._lock: BinaryIO | None = None
        # What the file holds, or None while it must be written whole.
        self._on_disk: Fight | None = None

    @staticmethod
    def new(folder: Path, fight: Fight, **header: object) -> "WorkingCopy":
        path = folder / f"{secrets.token_hex(6)}{SUFFIX}"
        return WorkingCopy(path, Header(opened=time.time_ns()).but(**header), fight)

    @staticmethod
    def resume(path: Path) -> tuple["WorkingCopy", str | None]:
        """Take up a stored fight. Also returns a warning if part of it was damaged."""
        lock = None
        # In a folder that cannot be written, the fight still opens, and saving says why it fails.
        with contextlib.suppress(disk.DiskError):
            if not (lock := disk.try_lock(path.with_suffix(".lock"))):
                raise InUseError
        try:
            stored = journal.read(documents.read_bytes(path, _MAX_BYTES))
        except InputError as error:
            if lock:
                lock.close()
            if isinstance(error, disk.DiskError | documents.NewerVersionError):
                raise
            raise DamagedFileError(path, error) from None
        copy = WorkingCopy(path, stored.header, stored.fight)
        copy._lock, copy._on_disk = lock, None if stored.torn else stored.fight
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
                    disk.append(self.path, journal.change(on_disk, self.fight))
                self._on_disk = self.fight
                return
        self.rewrite()

    def rewrite(self) -> None:
        self._on_disk = None
        self._lock = self._lock or disk.try_lock(self.path.with_suffix(".lock"))
        if not self._lock:
            raise InUseError
        names = [who.name for who in self.fight.state.combatants]
        cast = ", ".join(names[:_CAST_SHOWN]) + "…" * (len(names) > _CAST_SHOWN)
        self.header = self.header.but(cast=cast)
        disk.write_whole(self.path, journal.whole(self.header, self.fight), make_folder=True)
        self._on_disk = self.fight

    def release(self, discard: bool = False) -> None:
        with contextlib.suppress(OSError):
            if discard and self._lock:
                self.path.unlink()
        if self._lock:
            self._lock.close()
            self._lock = None
            with contextlib.suppress(OSError):
                if discard:
                    self.path.with_suffix(".lock").unlink()


def stored_in(folder: Path) -> list[Listing]:
    """Every working copy, the latest opened first. One with a damaged header is listed too."""
    found = []
    with contextlib.suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with contextlib.suppress(OSError), path.open("rb") as file:
                status = path.stat()
                try:
                    header = journal.read_header(file.readline(100_000))
                except InputError:
                    header = Header(opened=status.st_mtime_ns, edited=True)
                if not header.edited and file.readline() and file.read(1):
                    header = header.but(edited=True)
                found.append(Listing(path, header, datetime.fromtimestamp(status.st_mtime)))
    return sorted(found, key=lambda listing: listing.header.opened, reverse=True)
