"""Finding the stat blocks in a text, and reading each."""

import contextlib
import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tracker.errors import InputError
from tracker.importers.findings import Finding, Imported, as_name
from tracker.importers.stat_blocks.creature import read_creature
from tracker.importers.stat_blocks.labels import PRIMARY
from tracker.importers.stat_blocks.names import name_before
from tracker.importers.stat_blocks.page import Mark, Page, flattened
from tracker.importers.stat_blocks.scores import Run, is_prose, runs_in
from tracker.importers.stat_blocks.separated import with_tabs
from tracker.importers.stat_blocks.tidying import tidied
from tracker.model.sheet import Sheet
from tracker.storage.library import Entry

MAX_CHARACTERS = 300_000
MAX_CREATURES = 500


class NoStatBlockError(InputError):
    pass


class StatBlock(NamedTuple):
    sheet: Sheet
    findings: list[Finding]
    # Its own stretch of the text, as it was given, which the marks point into.
    text: str
    marks: list[Mark]


def read_stat_blocks(text: str, file_name: str = "") -> list[StatBlock]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"It is longer than {MAX_CHARACTERS:,} characters. Take a part of it")
    try:
        return _blocks_in(text, file_name)
    except NoStatBlockError:
        for table in with_tabs(text):
            with contextlib.suppress(NoStatBlockError):
                return _blocks_in(table, file_name)
        raise


def _blocks_in(text: str, file_name: str) -> list[StatBlock]:
    tidy = tidied(text)
    runs = _main_runs(flattened(tidy.text))
    ends = [0, *(run[-1].end for run in runs)]
    names = [
        name_before(tidy.text, end, run[0].start) for end, run in zip(ends, runs, strict=False)
    ]
    starts = [name.start if name else run[0].start for name, run in zip(names, runs, strict=True)]
    starts = [0, *starts[1:], len(tidy.text)]
    lines = [_line_start(text, tidy.places[start : start + 200]) for start in starts[1:-1]]
    cuts = [0, *lines, len(text)]
    blocks, seen = [], Counter[str]()
    for index, (name, run) in enumerate(zip(names, runs, strict=True)):
        start = starts[index]
        page = Page(tidy.cut(start, starts[index + 1]))
        title = as_name(name.text if name else file_name, "Unnamed creature")
        if not name:
            page.findings.guessed(f"No name was found, so it is called {title}")
        elif name.is_sure:
            page.take(name.start - start, name.end - start)
        else:
            page.guess(name.start - start, name.end - start, f"The name is {title}")
        seen[title] += 1
        if seen[title] > 1:
            title = f"{title} ({seen[title]})"
        own = [one._replace(start=one.start - start, end=one.end - start) for one in run]
        sheet = _with_origin(read_creature(page, title, own), file_name)
        blocks.append(_block(sheet, page, text, cuts[index], cuts[index + 1]))
    return blocks


def as_imported(blocks: list[StatBlock]) -> Imported:
    findings = [
        one._replace(text=f"{block.sheet.name}: {one.text}") if blocks[1:] else one
        for block in blocks
        for one in block.findings
    ]
    return Imported([Entry(creature=block.sheet) for block in blocks], findings)


def _main_runs(text: str) -> list[Run]:
    """The scores at the head of each block."""
    named = [(run, {one.name for one in run}) for run in runs_in(text) if not is_prose(run, text)]
    whole = [run for run, names in named if _is_whole(names)]
    # Beside a whole block, a few scores under a title are only a variant of it.
    runs = whole or [run for run, names in named if len(names) >= 3 and len(names & PRIMARY) >= 2]
    if not runs:
        raise NoStatBlockError(
            "It holds no stat block. One lists at least three scores together, "
            "such as ST 12, DX 11, HT 10"
        )
    if len(runs) > MAX_CREATURES:
        raise InputError(f"It holds more than {MAX_CREATURES} stat blocks. Take a part of it")
    return runs


def _is_whole(names: set[str]) -> bool:
    return names >= {"st", "dx", "ht"} or (len(names) >= 5 and len(names & PRIMARY) >= 3)


def _line_start(text: str, places: Sequence[int]) -> int:
    """Where a block begins in the original, with any markup that opens its line."""
    place = next((one for one in places if one >= 0), 0)
    before = text[max(0, place - 100) : place]
    return place - len(before) + len(re.sub(r"(?:<\w[^<>]*>|[#*_|> ])*\Z", "", before))


def _with_origin(sheet: Sheet, file_name: str) -> Sheet:
    """Two books may each have an Orc, so a pasted block is the same only if it says the same."""
    digest = hashlib.sha256(sheet.model_dump_json().encode()).hexdigest()[:16]
    sheet = sheet.but(source=as_name(file_name, f"pasted {digest}"))
    return sheet.but(as_read=sheet)


def _block(sheet: Sheet, page: Page, text: str, start: int, end: int) -> StatBlock:
    marks = [
        Mark(max(one.start, start) - start, min(one.end, end) - start, one.kind)
        for one in page.marks()
        if one.start < end and one.end > start
    ]
    return StatBlock(sheet, page.findings.found, text[start:end], marks)
