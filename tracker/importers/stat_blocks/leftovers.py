"""What is left of a block once it is read, and the parts of that which look as if they count."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tracker.importers.stat_blocks.damage import START, damage_at
from tracker.importers.stat_blocks.labels import PLAIN
from tracker.importers.stat_blocks.lists import Span
from tracker.importers.stat_blocks.page import Page
from tracker.importers.stat_blocks.scores import runs_in
from tracker.model.traits import Trait

_MAX_NOTES = 20_000
_MOST_OF_A_KIND = 20
_LISTED_TRAIT = re.compile(
    rf"(?m)(?:^|(?<=[,;:] ))({'|'.join(re.escape(one.label) for one in Trait)})(?=[,;.]|$)"
)


def notes_left(page: Page, start: int, prose: Iterable[Span]) -> str:
    """`start` is where the block's main scores end."""
    notes = page.notes()
    for span in prose:
        page.reopen(*span)
    doubtful = {
        "a score": _scores(page, start),
        "an attack": _damages(page, start),
        "a trait": _LISTED_TRAIT.findall(notes),
    }
    for what, texts in doubtful.items():
        for text in islice(texts, _MOST_OF_A_KIND):
            page.findings.skipped(f"“{text}” is not taken for {what}, and is kept in the notes")
    if len(notes) > _MAX_NOTES:
        page.findings.skipped(f"The notes are cut short at {_MAX_NOTES:,} characters")
    return notes[:_MAX_NOTES]


def _scores(page: Page, start: int) -> Iterator[str]:
    for run in runs_in(page.unread):
        # Several scores before the block may be another creature, too broken to be read.
        is_notable = run[0].start >= start or len(run) >= 3
        if is_notable and any(one.name in (*PLAIN, "dodge", "block", "dr") for one in run):
            yield page.text[run[0].start : run[-1].end][:100]


def _damages(page: Page, start: int) -> Iterator[str]:
    for found in re.compile(START).finditer(page.unread, start):
        if (printed := damage_at(page.unread, found.start(), len(page.unread))) and printed.type:
            yield printed.text
