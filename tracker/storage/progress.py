"""A note beside each working copy, of how far its fight had got.

A journal that was cut short, or that could not be written, looks like a shorter fight. The note
tells them apart. It is written in place, which a full disk still allows, and never ahead of the
journal's own write. It is only advice: a fight opens without it.
"""

import contextlib
from pathlib import Path

from tracker.errors import InputError
from tracker.model.base import Frozen, Tally
from tracker.storage import documents
from tracker.storage.journal import Header
from tracker.storage.migrations.chain import VERSION

SUFFIX = ".progress"
_KIND = "progress"
_ROOM = 4096


class Save(Frozen):
    """A write of the GM's own file, of which the journal knows nothing yet."""

    file: str
    digest: str
    changes: Tally
    finished: bool = False


class Progress(Frozen):
    header: Header
    save: Save | None = None
    autosave_failed: bool = False


def write(journal: Path, progress: Progress) -> None:
    path = journal.with_suffix(SUFFIX)
    data = documents.one_line(documents.stamped(_KIND, progress)).encode()
    with contextlib.suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
        file.write((data + b"\n").ljust(_ROOM))


def read(journal: Path) -> Progress | None:
    try:
        line = documents.read_bytes(journal.with_suffix(SUFFIX)).partition(b"\n")[0]
        version, content = documents.unstamped(_KIND, documents.parse_object(line))
        return documents.validate(Progress, content) if version == VERSION else None
    except InputError:
        return None
