"""The fight that is open: its autosave, the GM's own file, and the way to other fights."""

import contextlib
import os
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.model.encounter import Encounter
from tracker.storage import disk, documents, encounter_file, stored_fights
from tracker.storage.backups import Backups
from tracker.storage.comparison import Mismatch, differences, when
from tracker.storage.folders import Folders
from tracker.storage.migrations.chain import VERSION
from tracker.storage.settings import open_settings
from tracker.storage.stored_fights import InUseError, Listing
from tracker.storage.working_copy import WorkingCopy

_MIGRATED = (
    "This fight was saved by an earlier version of the program. Its combatants, wounds and log "
    "are all here, but undo and corrections reach back only to this point."
)


class ChangedOutsideError(InputError):
    pass


class FightStore:
    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.settings = open_settings(folders.config)
        self.backups = Backups(folders.data / "backups")
        # Why the open fight is not on disk, if it is not.
        self.trouble: str | None = None
        self.is_write_due = False
        # How the GM's own file had changed or gone, when it was last looked at.
        self.mismatch: Mismatch | None = None
        self._file_seen: tuple[int, ...] | None = None
        self._fights = folders.data / "fights"
        self._copy = WorkingCopy.new(self._fights, self.blank_fight())

    @property
    def fight(self) -> Fight:
        return self._copy.fight

    @property
    def file(self) -> Path | None:
        return Path(self._copy.header.file) if self._copy.header.file else None

    @property
    def is_edited(self) -> bool:
        """Whether the fight has moved on from the GM's own file."""
        return self._copy.header.edited

    @property
    def is_saved(self) -> bool:
        """Whether the GM's own file holds the fight."""
        return bool(self.file) and not self._needs_its_copy

    @property
    def is_at_risk(self) -> bool:
        return bool(self.trouble) and self._needs_its_copy

    @property
    def _needs_its_copy(self) -> bool:
        return self.is_edited or self.mismatch is not None

    def blank_fight(self) -> Fight:
        return Fight.starting_at(Encounter(rules=self.settings.value.house_rules))

    def other_fights(self) -> list[Listing]:
        """The unsaved fights that were set down for another."""
        return [listing for listing in self._others() if listing.header.edited]

    def later_play(self) -> Listing | None:
        """An unsaved fight that went on from the file as it is open here."""
        if not self.is_saved:
            return None
        since = (
            one
            for one in self.other_fights()
            if self._has_our_file(one) and one.header.digest == self._copy.header.digest
        )
        return next((one for one in since if not one.is_in_use), None)

    def record(self, fight: Fight) -> None:
        """Autosave. A failure is kept in `trouble`, and the next call tries again."""
        if fight is not self._copy.fight:
            self._copy.change(fight)
        self._write(self._copy.store)

    def retry(self) -> None:
        """Write whatever is waiting to be written."""
        if self.trouble or self.is_write_due:
            self.record(self.fight)
        self.settings.retry()

    def begin(self, fight: Fight, edited: bool = False) -> None:
        changed = time.time_ns() if edited else 0
        self._switch_to(WorkingCopy.new(self._fights, fight, edited=edited, changed=changed))

    def open(self, path: Path) -> str | None:
        """Returns a warning, if there is one."""
        path = _nameable(path)
        fight, (data, version) = encounter_file.read(path)
        digest = disk.digest(data)
        self._switch_to(WorkingCopy.new(self._fights, fight, file=str(path), digest=digest))
        self.backups.keep(path, data)
        self._remember(path)
        # Save tries again, and writes nothing over the file until it has worked.
        with contextlib.suppress(disk.DiskError):
            self._keep_if_older(path, data, version)
        self._clear_spares(path)
        return self._warning([], is_migrated=version < VERSION)

    def open_backup(self, path: Path) -> str | None:
        """As an unsaved fight. Returns a warning, if there is one."""
        fight, original = encounter_file.read(path)
        self.begin(fight, edited=True)
        return _MIGRATED if original.version < VERSION else None

    def resume(self, path: Path) -> str | None:
        """Take up an unsaved fight again. Returns a warning, if there is one."""
        self._refuse_to_lose_the_fight()
        copy, news = WorkingCopy.resume(path, self.backups)
        self._switch_to(copy)
        self.check_file()
        return self._warning(news, copy.is_migrated)

    def resume_latest(self) -> str | None:
        """Open as the program was left. Returns a warning, if there is one."""
        stored = stored_fights.stored_in(self._fights)
        self._tidy_up(stored)
        if not stored:
            return None
        try:
            self._copy, news = WorkingCopy.resume(stored[0].path, self.backups)
        except InUseError:
            return "The last fight is open in another window, and stays there."
        self.check_file()
        self.is_write_due = not self._copy.is_written
        return self._warning(news, self._copy.is_migrated)

    def check_file(self) -> None:
        """See whether the GM's own file is still as it was last read or written."""
        if not (path := self.file):
            return
        try:
            status = path.stat()
        except OSError as error:
            self.mismatch = Mismatch(str(disk.DiskError("read", path, error)))
            self._file_seen = None
            return
        seen = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        if seen != self._file_seen:
            self.mismatch, self._file_seen = self._compare(path, status.st_mtime_ns), seen

    def save(self, path: Path, overwrite: bool = False) -> Path | None:
        """Returns where the version that it replaced is kept, if that was not this fight's own."""
        path = _nameable(path)
        self.check_file()
        found = documents.read_bytes(path) if path.is_file() else None
        digest = self._copy.header.digest if path == self.file else None
        ours = found is None or disk.digest(found) == digest
        if not (ours or overwrite):
            raise ChangedOutsideError(f"{path.name} holds another version of this fight")
        data = encounter_file.encode(self.fight)
        if found:
            self._keep_if_older(path, found, _version_of(found))
        kept = None
        if found and not ours and found != data:
            kept = self.backups.keep_replaced(path, found)
        self._copy.save_to(path, data)
        self.mismatch = self._file_seen = None
        self.backups.keep(path, data)
        self._remember(path)
        self._write(self._copy.rewrite)
        self._clear_spares(path)
        return kept

    def close(self) -> None:
        if self.is_edited or self.is_write_due:
            self._write(self._copy.rewrite)
        if self.is_edited:
            with contextlib.suppress(InputError):
                self.backups.keep(self._copy.path, encounter_file.encode(self.fight))
        self.settings.retry()
        self.release()

    def release(self) -> None:
        """Let go of the fight without writing anything, as a crash would."""
        self._copy.release()

    def _keep_if_older(self, path: Path, data: bytes, version: int | None) -> None:
        if version and version < VERSION:
            disk.write_once(self.backups.place_for_old_version(path, version, data), data)

    def _compare(self, path: Path, written: int) -> Mismatch | None:
        header = self._copy.header
        try:
            data = documents.read_bytes(path)
            if disk.digest(data) == header.digest:
                return None
            fight = encounter_file.decode(data)
        except disk.DiskError as error:
            return Mismatch(str(error))
        except InputError as error:
            return Mismatch(f"{path.name} has changed, and can no longer be opened. {error}")
        if fight == self.fight:
            self._copy.matches(str(path), disk.digest(data))
            self.is_write_due = True
            return None
        age = "newer" if written > header.changed else "older"
        moment = when(datetime.fromtimestamp(written / 1e9))
        return Mismatch(
            f"{path.name} holds another version, from {moment}, which is {age} than the one open "
            f"here. {differences(fight, self.fight)}",
            can_open=True,
        )

    def _warning(self, news: list[str], is_migrated: bool) -> str | None:
        if self.file and any(self._has_our_file(one) and one.is_in_use for one in self._others()):
            news = [
                *news,
                f"{self.file.name} is open in another window too. "
                "What you do in one does not show in the other.",
            ]
        return " ".join([*news, _MIGRATED] if is_migrated else news) or None

    def _others(self) -> list[Listing]:
        return [one for one in stored_fights.stored_in(self._fights) if one.path != self._copy.path]

    def _has_our_file(self, other: Listing) -> bool:
        theirs, ours = other.header.file, self._copy.header.file
        return bool(theirs and ours and os.path.realpath(theirs) == os.path.realpath(ours))

    def _tidy_up(self, stored: list[Listing]) -> None:
        """After a run that was stopped, or that could not write to the data folder."""
        saves = [one.save for one in reversed(stored) if one.save]
        for save in saves:
            if save.finished or os.path.isfile(save.file):  # noqa: PTH113 (it never raises)
                self._remember(Path(save.file))
        stored_fights.clear_discarded(self._fights, self.backups)
        if not any(one.is_in_use for one in stored):
            self.backups.clear_spares()
            files = [save.file for save in saves] + [one.header.file for one in stored[:1]]
            beside = [Path(os.path.realpath(file)).parent for file in files if file]
            for folder in {*self.folders, self._fights, *beside}:
                disk.clear_spares(folder)

    def _clear_spares(self, beside: Path) -> None:
        # Another window may be writing one at this moment.
        if not any(one.is_in_use for one in self._others()):
            disk.clear_spares(Path(os.path.realpath(beside)).parent)

    def _switch_to(self, copy: WorkingCopy) -> None:
        self._refuse_to_lose_the_fight()
        others = [one for one in self._others() if one.path != copy.path]
        opened = self._copy.header.precedence + 1
        # To look at a fight in a second window does not put it ahead of the one being played.
        if not any(one.is_in_use for one in others):
            opened = max(opened, time.time_ns(), *(one.header.precedence + 1 for one in others))
        copy.header = copy.header.but(opened=opened)
        if self._needs_its_copy and self.fight.state.combatants + self.fight.log:
            self._copy.header = self._copy.header.but(edited=True)
            self.close()
        else:
            self._copy.release(discard=True)
        self._copy, self.trouble, self.mismatch, self._file_seen = copy, None, None, None
        # What is only as it was opened can wait until it is on screen.
        self.is_write_due = not self.is_edited
        if self.is_edited:
            self._write(self._copy.rewrite)

    def _refuse_to_lose_the_fight(self) -> None:
        self.check_file()
        if self.is_at_risk:
            self.record(self.fight)
            if self.trouble:
                raise InputError(f"Use Save As first, or the open fight is lost. {self.trouble}")

    def _write(self, write: Callable[[], None]) -> None:
        # Set first, so that not even a fault in the program can leave it showing as saved.
        self.trouble, self.is_write_due = "The program hit a fault while saving", False
        try:
            write()
            self.trouble = None
        except InputError as error:
            self.trouble = str(error)

    def _remember(self, path: Path) -> None:
        # A full list of recent files is not worth failing to open or save for.
        with contextlib.suppress(InputError):
            self.settings.update(lambda settings: settings.having_opened(path))


def _nameable(path: Path) -> Path:
    """The path goes into the working copy, which holds only text."""
    try:
        str(path.absolute()).encode()
    except UnicodeEncodeError:
        shown = os.fsencode(path).decode(errors="replace")
        raise InputError(f"The name {shown} is in an unknown encoding; rename it") from None
    return path.absolute()


def _version_of(data: bytes) -> int | None:
    try:
        return encounter_file.unstamped(data)[0]
    except InputError:
        return None
