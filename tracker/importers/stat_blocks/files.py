"""Stat blocks in text files."""

import re
from pathlib import Path

from tracker.errors import InputError
from tracker.importers.stat_blocks.blocks import NoStatBlockError, StatBlock, read_stat_blocks
from tracker.storage import documents

TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".csv", ".tsv")
_MAX_BYTES = 30_000_000
_SHEET_START = re.compile(rb'[^!-~]*(?:\{\s*"|<\?xml|<gca5)')


def stat_blocks_in(path: Path) -> list[StatBlock]:
    """None are in a sheet file, even one that was saved as .txt."""
    if path.suffix.lower() not in TEXT_SUFFIXES:
        return []
    data = documents.read_bytes(path, _MAX_BYTES)
    if _SHEET_START.match(data):
        return []
    text = documents.as_text(data)
    try:
        return read_stat_blocks(text, path.stem)
    except NoStatBlockError:
        if "\0" in text:
            raise InputError(
                "It is not UTF-8 text: it holds zero bytes. Save it as UTF-8"
            ) from None
        raise
