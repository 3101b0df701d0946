"""The log as Markdown."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from tracker.describe.exchange import joined_briefs
from tracker.model.encounter import LogEntry

# Anything that Markdown, or the HTML that it allows, could take for markup.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")
_AT_THE_START = re.compile(r"^([0-9]*)([-+=.)])")
_FROM_AN_OLDER_FILE = (
    "Part of this fight was played in an older release, which kept no lines for the players. "
    "That part is left out."
)


def players_markdown(log: Sequence[LogEntry]) -> str:
    """It does not take the encounter's name, which is the GM's own."""
    theirs = (
        LogEntry(action="", round=line.round, text=line.for_players)
        for line in log
        if line.for_players
    )
    is_whole = all(line.for_players is not None for line in log)
    return as_markdown("The fight", theirs) + ("" if is_whole else f"\n{_FROM_AN_OLDER_FILE}\n")


def as_markdown(title: str, log: Iterable[LogEntry]) -> str:
    lines = [f"# {_plain(title)}"]
    entries: dict[str | int, list[LogEntry]] = {}
    for place, line in enumerate(log):
        entries.setdefault(line.exchange or place, []).append(line)
    for number, of_the_round in groupby(entries.values(), lambda entry: entry[0].round):
        lines += ["", f"## Round {number}" if number else "## Outside the fight", ""]
        for entry in of_the_round:
            indent = ""
            if entry[1:]:
                lines.append(f"- {_plain(joined_briefs(entry))}")
                indent = "  "
            for line in entry:
                lines.append(f"{indent}- {_plain(line.text)}")
                lines += [f"{indent}  - {_plain(step)}" for step in line.steps]
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    escaped = _ANYWHERE.sub(r"\\\g<0>", " ".join(text.split()))
    return _AT_THE_START.sub(r"\1\\\2", escaped)
