"""The autosaved copy of one fight, which only one running program may hold."""

import contextlib
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.storage import disk, documents, encounter_file, journal, progress, stored_fights
from tracker.storage.backups import Backups
from tracker.storage.journal import Header
from tracker.storage.migrations.chain import VERSION
from tracker.storage.progress import Progress, Save
from tracker.text import count

_MAX_BYTES = 10 * documents.MAX_BYTES


class DamagedCopyError(encounter_file.DamagedFileError):
    def __init__(self, path: Path, cause: InputError, file: str | None) -> None:
        super().__init__(path, cause)
        # The GM's own file for that fight, if it had one.
        self.file = Path(file) if file else None
        name = self.file.name if self.file else "an unsaved fight"
        self.args = (f"Could not open the autosave of {name}. {cause}",)


class WorkingCopy:
    def __init__(self, path: Path, header: Header, fight: Fight) -> None:
        self.path = path
        self.header = header
        self.fight = fight
        # Whether it was read from a file of an older version.
        self.is_migrated = False
        self._lock = stored_fights.lock_of(path)
        # What the file holds, or None while it must be written whole.
        self._on_disk: Fight | None = None
        self._portrait_ids: set[str] = set()
        # A file of an older version is not written over until it has been copied here.
        self._copy_due: tuple[Path, bytes] | None = None
        self._save: Save | None = None

    @staticmethod
    def new(folder: Path, fight: Fight, **header: object) -> "WorkingCopy":
        path = folder / f"{secrets.token_hex(6)}{stored_fights.SUFFIX}"
        return WorkingCopy(path, Header(opened=0).but(**header), fight)

    @staticmethod
    def resume(path: Path, backups: Backups) -> tuple["WorkingCopy", list[str]]:
        """Take up a stored fight. Also returns what the GM must be told of it."""
        copy = WorkingCopy(path, Header(opened=0), Fight())
        stored_fights.take(copy._lock)
        try:
            return copy, copy._read(backups)
        except InputError:
            copy.release()
            raise

    @property
    def is_written(self) -> bool:
        return self._on_disk is self.fight

    def change(self, fight: Fight) -> None:
        header, self.fight = self.header, fight
        self.header = header.but(
            edited=True,
            changes=header.changes + 1,
            changed=max(time.time_ns(), header.precedence + 1),
        )

    def matches(self, file: str, digest: str) -> None:
        """The GM's file holds just this fight."""
        self.header = self.header.but(file=file, digest=digest, edited=False)
        self._on_disk = None

    def save_to(self, path: Path, data: bytes) -> None:
        """Write the GM's file, so that it is known for ours wherever the program is stopped."""
        earlier, failed = self._save, not self.is_written
        save = Save(file=str(path), digest=disk.digest(data), changes=self.header.changes)
        self._save = save
        self._note_progress(failed)
        try:
            disk.write_whole(path, data)
            self._save = save.but(finished=True)
            self.matches(save.file, save.digest)
        except disk.DiskError:
            self._save = earlier
            raise
        finally:
            self._note_progress(failed)

    def store(self) -> None:
        """Bring the file up to date: by one more line if it is sound, and else from scratch."""
        on_disk, self._on_disk = self._on_disk, None
        if on_disk is not None:
            with contextlib.suppress(disk.DiskError), self._writing():
                if on_disk is not self.fight:
                    disk.append(self.path, journal.change(on_disk, self.fight, self._portrait_ids))
        if not self.is_written:
            self.rewrite()

    def rewrite(self) -> None:
        self._on_disk = None
        stored_fights.take(self._lock)
        with self._writing():
            if self._copy_due:
                disk.write_once(*self._copy_due)
                self._copy_due = None
            self._portrait_ids = set()
            data = journal.whole(self.header, self.fight, self._portrait_ids)
            disk.write_whole(self.path, data, make_folder=True)
            self._save = None

    def release(self, discard: bool = False) -> None:
        # Once while no other window can take it up, and again for the lock's own file.
        if discard:
            stored_fights.delete(self.path)
        self._lock.release(force=True)
        if discard:
            stored_fights.delete(self.path)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        self.header = self.header.but(cast=stored_fights.cast_of(self.fight.state))
        try:
            yield
            self._on_disk = self.fight
        finally:
            self._note_progress(failed=not self.is_written)

    def _note_progress(self, failed: bool) -> None:
        note = Progress(header=self.header, save=self._save, autosave_failed=failed)
        progress.write(self.path, note)

    def _read(self, backups: Backups) -> list[str]:
        note, listing = progress.read(self.path), stored_fights.listing_of(self.path)
        if listing is None:
            raise InputError("That fight has been saved or discarded in another window")
        try:
            if not self.path.exists():
                raise InputError("It is gone, or could never be written")
            stored = journal.read(data := documents.read_bytes(self.path, _MAX_BYTES))
        except (disk.DiskError, documents.NewerVersionError):
            raise
        except InputError as error:
            raise self._set_aside(error, listing) from None
        self.header, self.fight = stored.header.but(changed=listing.header.changed), stored.fight
        if stored.version < VERSION:
            self.is_migrated = True
            self._copy_due = backups.place_for_old_version(self.path, stored.version, data), data
            with contextlib.suppress(disk.DiskError):
                disk.write_once(*self._copy_due)
        elif not stored.torn:
            self._on_disk, self._portrait_ids = stored.fight, stored.portrait_ids
        if note is None:
            return self._report_loss(stored.lost_changes or int(stored.torn), is_damage=True)
        news = self._take_up(note.save) if note.save else []
        lost = note.header.changes - self.header.changes
        lost = max(lost, 0 if news else stored.lost_changes)
        return news + self._report_loss(lost, bool(stored.lost_changes) or not note.autosave_failed)

    def _take_up(self, save: Save) -> list[str]:
        """Catch up with a save that was interrupted, or made while autosave was failing."""
        behind = save.changes - self.header.changes
        if behind < 0:
            return []
        with contextlib.suppress(InputError):
            fight, original = encounter_file.read(Path(save.file))
            if disk.digest(original.data) == save.digest:
                self.fight, self.header = fight, self.header.but(changes=save.changes)
                self.matches(save.file, save.digest)
                self._save = save.but(finished=True)
                news = f"This is {save.file} as you saved it, which is newer than the autosave."
                return [news] if behind else []
        if save.finished:
            self.header = self.header.but(file=save.file, digest=save.digest, edited=True)
            self._on_disk = None
            if behind:
                # Save must not take the file for this fight's past, and write over it unasked.
                self.header = self.header.but(digest=None)
        return []

    def _report_loss(self, lost: int, is_damage: bool) -> list[str]:
        if lost <= 0:
            return []
        self._on_disk = None
        missing = f"opens without its last {count(lost, 'change')}"
        if not is_damage:
            return [f"Autosave was failing when the program stopped, so the fight {missing}."]
        news = [f"The autosave was damaged, and {missing}."]
        with contextlib.suppress(disk.DiskError):
            news.append(f"The damaged file is kept as {disk.set_aside(self.path, as_a_copy=True)}.")
        return news

    def _set_aside(self, cause: InputError, listing: stored_fights.Listing) -> DamagedCopyError:
        with contextlib.suppress(disk.DiskError):
            if self.path.exists():
                cause = InputError(f"{cause}. It is kept as {disk.set_aside(self.path)}")
            self.release(discard=True)
        file = listing.save.file if listing.save and listing.save.finished else listing.header.file
        return DamagedCopyError(self.path, cause, file)
