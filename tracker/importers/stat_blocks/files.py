"""Stat blocks in text files."""

from pathlib import Path

from tracker.errors import InputError
from tracker.importers.stat_blocks.blocks import NoStatBlockError, StatBlock, read_stat_blocks
from tracker.importers.stat_blocks.tidying import BROKEN
from tracker.storage import documents

TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".csv", ".tsv")
_MAX_BYTES = 30_000_000
_SHEET_STARTS = ('{"', "<?xml", "<gca5")


def stat_blocks_in(path: Path) -> list[StatBlock]:
    """None are in a sheet file, even one that was saved as .txt."""
    if path.suffix.lower() not in TEXT_SUFFIXES:
        return []
    text = documents.read_bytes(path, _MAX_BYTES).decode("utf-8-sig", errors="replace")
    if "".join(text[:200].split()).startswith(_SHEET_STARTS):
        return []
    try:
        return read_stat_blocks(text, path.stem)
    except NoStatBlockError:
        if BROKEN in text or "\0" in text:
            raise InputError("It is not UTF-8 text. Save it as UTF-8") from None
        raise
