"""The log as Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby

from tracker.describe.exchange import joined_briefs
from tracker.model.encounter import LogEntry

# Anything that Markdown, or the HTML that it allows, could take for markup.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")
_AT_THE_START = re.compile(r"^([0-9]*)([-+=.)])")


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
