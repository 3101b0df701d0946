"""The log as Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby

from tracker.model.encounter import LogEntry

# Anything that Markdown, or the HTML that it allows, could take for markup.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")
_AT_THE_START = re.compile(r"^([0-9]*)([-+=.)])")


def as_markdown(title: str, log: Iterable[LogEntry]) -> str:
    lines = [f"# {_plain(title)}"]
    for number, entries in groupby(log, lambda entry: entry.round):
        lines += ["", f"## Round {number}" if number else "## Outside the fight", ""]
        for entry in entries:
            lines += [f"- {_plain(entry.text)}", *(f"  - {_plain(line)}" for line in entry.steps)]
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    escaped = _ANYWHERE.sub(r"\\\g<0>", " ".join(text.split()))
    return _AT_THE_START.sub(r"\1\\\2", escaped)
