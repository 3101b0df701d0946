"""The GM's entries on disk: `library.json`, and a small file for each change made since.

Every file is written whole or not at all. A change sets and removes entries by id, so reading it
again does no harm, should the program be killed between folding it in and deleting it.
"""

import contextlib
import secrets
from collections.abc import Callable, Mapping
from pathlib import Path

from tracker.errors import InputError
from tracker.storage import documents
from tracker.storage.library_entries import Entry, Shelf
from tracker.storage.user_file import NotSavedError, UserFile

# Writing a library of up to this many entries whole takes no time to speak of.
SMALL = 30
# Opening the library folds the changes in once there are this many.
MANY_CHANGES = 100
_CHANGE_FILES = "[0-9]" * 9 + "-*.json"
# Works out a change from the entries as they stand, which another running copy may have changed.
Plan = Callable[[Mapping[str, Entry]], Shelf]


class ShelfFiles:
    def __init__(self, folder: Path, empty: Shelf) -> None:
        self._path, self._folder = folder / "library.json", folder / "library-changes"
        self._empty = empty
        self._stamp = _stamp_of(self._path)
        self._whole = UserFile(self._path, "library", empty)
        self._unwritten: list[Plan] = []
        # Why they are not on disk.
        self.trouble: str | None = None
        self._start_from_the_whole()
        self.refresh()
        if len(self._changes) >= MANY_CHANGES:
            self._try_to_fold()

    @property
    def notice(self) -> str | None:
        files = (self._whole, *self._changes.values())
        return " ".join(file.notice for file in files if file.notice) or None

    def refresh(self) -> None:
        """Take in what another running copy has written, reading only what is new."""
        stamp, found = _stamp_of(self._path), self._change_files()
        if stamp != self._stamp or not self._whole.is_writable:
            self._stamp = stamp
            self._whole.refresh()
            self._start_from_the_whole()
        if found[: len(self._changes)] != list(self._changes):
            self._start_from_the_whole()
        for path in found[len(self._changes) :]:
            self._changes[path] = UserFile(path, "library", self._empty)
            _apply(self._changes[path].value, self._stored)
        self._show_the_unwritten()

    def update(self, plan: Plan) -> None:
        self.refresh()
        # One that is too large to write is refused outright.
        documents.encode("library", plan(self.entries))
        self._unwritten.append(plan)
        self._write()
        if self.trouble:
            raise NotSavedError(f"The change is not saved yet. {self.trouble}")

    def retry(self) -> None:
        if self.trouble:
            self.refresh()
            self._write()

    def _start_from_the_whole(self) -> None:
        self._changes: dict[Path, UserFile[Shelf]] = {}
        self._stored: dict[str, Entry] = {}
        self._needs_rewriting = bool(self._whole.notice) or self._stamp is None
        for entry in self._whole.value.entries:
            # A change cannot name an entry whose id was left out or repeated by hand.
            is_repeated = entry.id in self._stored
            self._needs_rewriting |= is_repeated or "id" not in entry.model_fields_set
            distinct = entry.as_new().but(deleted=entry.deleted) if is_repeated else entry
            self._stored[distinct.id] = distinct

    def _show_the_unwritten(self) -> None:
        self.entries = dict(self._stored) if self._unwritten else self._stored
        for plan in self._unwritten:
            _apply(plan(self.entries), self.entries)

    def _write(self) -> None:
        self.trouble = "The program hit a fault while saving"
        try:
            while self._unwritten:
                self._store(self._unwritten[0](self._stored))
                del self._unwritten[0]
            self.trouble = None
        except InputError as error:
            self.trouble = str(error)
        finally:
            self._show_the_unwritten()

    def _store(self, change: Shelf) -> None:
        if not self._whole.is_writable:
            raise InputError(self._whole.notice or "")
        is_cheap = len(self._stored) <= max(SMALL, len(change.entries))
        is_fold_due = is_cheap or self._needs_rewriting
        if is_fold_due and not self._changes:
            changed = dict(self._stored)
            _apply(change, changed)
            self._write_whole(changed)
            return
        # First a file of its own, or an older change left by a crash would be read over this one.
        last = max((int(path.name[:9]) for path in self._changes), default=0)
        path = self._folder / f"{last + 1:09}-{secrets.token_hex(4)}.json"
        file = UserFile(path, "library", self._empty)
        file.overwrite(change)
        self._changes[path] = file
        _apply(change, self._stored)
        if is_fold_due:
            self._try_to_fold()

    def _try_to_fold(self) -> None:
        """If it fails, the changes are still safe in their own files."""
        if all(file.is_writable for file in self._changes.values()):
            with contextlib.suppress(InputError, OSError):
                for file in self._changes.values():
                    file.keep_the_original()
                self._write_whole(self._stored)
                # The oldest first, so that those left by a crash still lead to the same entries.
                for path in list(self._changes):
                    path.unlink(missing_ok=True)
                    del self._changes[path]

    def _write_whole(self, entries: dict[str, Entry]) -> None:
        self._whole.overwrite(self._empty.but(entries=tuple(entries.values())), self._check_stamp)
        self._stored, self._stamp, self._needs_rewriting = entries, _stamp_of(self._path), False

    def _check_stamp(self) -> None:
        if _stamp_of(self._path) not in (self._stamp, None):
            raise InputError("Another running copy is writing the library")

    def _change_files(self) -> list[Path]:
        try:
            return sorted(self._folder.glob(_CHANGE_FILES), key=lambda path: path.name)
        except OSError:
            return list(self._changes)


def _apply(change: Shelf, entries: dict[str, Entry]) -> None:
    for entry_id in (*change.forgotten, *(entry.id for entry in change.entries)):
        entries.pop(entry_id, None)
    entries.update((entry.id, entry) for entry in change.entries)


def _stamp_of(path: Path) -> tuple[int, int, int] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_ino, facts.st_size, facts.st_mtime_ns
