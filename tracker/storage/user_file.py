"""A small file of the user's that the program keeps up to date by itself."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from tracker.errors import InputError
from tracker.model.base import Frozen
from tracker.storage import disk, documents

_Model = TypeVar("_Model", bound=Frozen)


class UserFile(Generic[_Model]):
    """A damaged file is set aside and a newer one left alone; the program starts either way."""

    def __init__(self, path: Path, kind: str, version: int, empty: _Model) -> None:
        self._path, self._kind, self._version = path, kind, version
        # They differ after a write has failed.
        self.value = self._stored = empty
        # What the GM should be told about the file.
        self.notice: str | None = None
        self._writable = True
        self._seen: bytes | None = None
        self.refresh()

    def update(self, change: Callable[[_Model], _Model]) -> None:
        """Change what is on disk now, so as to keep what another running copy has written."""
        self.refresh()
        changed = self.value = change(self.value)
        if changed == self._stored:
            return
        if not self._writable:
            raise InputError(f"The change lasts only until you quit. {self.notice}")
        data = documents.readable(documents.stamped(self._kind, self._version, changed))
        disk.write_whole(self._path, data, make_folder=True)
        self._stored, self._seen = changed, data

    def refresh(self) -> None:
        try:
            if self._path.exists() and (data := documents.read_bytes(self._path)) != self._seen:
                document = documents.parse_object(documents.decode(data))
                content = documents.unstamped(self._kind, self._version, document)
                self.value = self._stored = documents.validate(type(self.value), content)
                self._seen = data
            self._writable = True
        except (documents.NewerVersionError, disk.DiskError, OSError) as error:
            self._writable, self.notice = False, f"The {self._kind} file is not in use. {error}."
        except InputError as error:
            self.notice = f"The {self._kind} file is damaged. {error}."
            try:
                self.notice += f" It is kept as {disk.set_aside(self._path)}."
            except disk.DiskError:
                self._writable = False
