"""The fight that is open: its autosave, the GM's own file, and the way to other fights."""

import contextlib
import hashlib
import os
import time
from collections.abc import Callable
from pathlib import Path

from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.model.encounter import Encounter
from tracker.storage import disk, documents, encounter_file, working_copy
from tracker.storage.backups import Backups
from tracker.storage.folders import Folders
from tracker.storage.migrations.chain import VERSION
from tracker.storage.settings import open_settings
from tracker.storage.working_copy import Listing, WorkingCopy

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

    def blank_fight(self) -> Fight:
        return Fight.starting_at(Encounter(rules=self.settings.value.house_rules))

    def other_fights(self) -> list[Listing]:
        """The unsaved fights that were set down for another."""
        stored = working_copy.stored_in(self._fights)
        return [
            listing
            for listing in stored
            if listing.header.edited and listing.path != self._copy.path
        ]

    def record(self, fight: Fight) -> None:
        """Autosave. A failure is kept in `trouble`, and the next call tries again."""
        if fight is not self._copy.fight:
            self._copy.fight, self._copy.header = fight, self._copy.header.but(edited=True)
        self._write(self._copy.store)

    def begin(self, fight: Fight, edited: bool = False) -> None:
        self._switch_to(WorkingCopy.new(self._fights, fight, edited=edited))

    def open(self, path: Path) -> str | None:
        """Returns a warning, if there is one."""
        path = _nameable(path)
        fight, (data, version) = encounter_file.read(path)
        self._switch_to(WorkingCopy.new(self._fights, fight, file=str(path), digest=_digest(data)))
        self._note_sound(path, data)
        # Save tries again, and writes nothing over the file until it has worked.
        with contextlib.suppress(disk.DiskError):
            self._keep_if_older(path, data, version)
        return _MIGRATED if version < VERSION else None

    def open_backup(self, path: Path) -> str | None:
        """As an unsaved fight. Returns a warning, if there is one."""
        fight, original = encounter_file.read(path)
        self.begin(fight, edited=True)
        return _MIGRATED if original.version < VERSION else None

    def resume(self, path: Path) -> str | None:
        """Take up an unsaved fight again. Returns a warning, if there is one."""
        self._refuse_to_lose_the_fight()
        copy, warning = WorkingCopy.resume(path, self.backups)
        copy.header = copy.header.but(opened=time.time_ns())
        self._switch_to(copy)
        return self._with_news_of_migration(warning)

    def resume_latest(self) -> str | None:
        """Open as the program was left. Returns a warning, if there is one."""
        if not (stored := working_copy.stored_in(self._fights)):
            return None
        try:
            self._copy, warning = WorkingCopy.resume(stored[0].path, self.backups)
        except working_copy.InUseError:
            return "The last fight is open in another window, so this one starts empty."
        except encounter_file.DamagedFileError as error:
            cause = InputError(f"{error.cause}. It is kept as {disk.set_aside(error.path)}")
            raise encounter_file.DamagedFileError(error.path, cause) from None
        self.is_write_due = self._copy.is_migrated
        return self._with_news_of_migration(warning)

    def save(self, path: Path, overwrite: bool = False) -> None:
        path = _nameable(path)
        found = documents.read_bytes(path) if path.is_file() else None
        ours = found is None or (path == self.file and _digest(found) == self._copy.header.digest)
        if not (ours or overwrite):
            raise ChangedOutsideError(f"{path.name} has been changed by something else")
        if found and not ours:
            self.backups.keep(path, found)
        if found:
            self._keep_if_older(path, found, _version_of(found))
        data = encounter_file.encode(self.fight)
        disk.write_whole(path, data)
        self._copy.header = self._copy.header.but(
            file=str(path), digest=_digest(data), edited=False
        )
        self._note_sound(path, data)
        self._write(self._copy.rewrite)

    def close(self) -> None:
        if self.is_edited or self.is_write_due:
            self._write(self._copy.rewrite)
        if self.is_edited:
            with contextlib.suppress(InputError):
                self.backups.keep(self._copy.path, encounter_file.encode(self.fight))
        self.release()

    def release(self) -> None:
        """Let go of the fight without writing anything, as a crash would."""
        self._copy.release()

    def _keep_if_older(self, path: Path, data: bytes, version: int | None) -> None:
        if version and version < VERSION:
            disk.write_once(self.backups.place_for_old_version(path, version, data), data)

    def _with_news_of_migration(self, warning: str | None) -> str | None:
        if not self._copy.is_migrated:
            return warning
        return f"{warning} {_MIGRATED}" if warning else _MIGRATED

    def _switch_to(self, copy: WorkingCopy) -> None:
        self._refuse_to_lose_the_fight()
        if self.is_edited and self.fight.state.combatants + self.fight.log:
            self.close()
        else:
            self._copy.release(discard=True)
        self._copy, self.trouble = copy, None
        # What is only as it was opened can wait until it is on screen.
        self.is_write_due = not self.is_edited
        if self.is_edited:
            self._write(self._copy.rewrite)

    def _refuse_to_lose_the_fight(self) -> None:
        if self.trouble and self.is_edited:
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

    def _note_sound(self, path: Path, data: bytes) -> None:
        self.backups.keep(path, data)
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


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
