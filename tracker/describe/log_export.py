"""The log as Markdown."""

import re
from collections.abc import Sequence
from itertools import groupby

from tracker.describe.story import Story, gist, round_name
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
    theirs = [
        LogEntry(action="", round=line.round, text=line.for_players)
        for line in log
        if line.for_players
    ]
    is_whole = all(line.for_players is not None for line in log)
    return as_markdown("The fight", theirs) + ("" if is_whole else f"\n{_FROM_AN_OLDER_FILE}\n")


def as_markdown(title: str, log: Sequence[LogEntry]) -> str:
    lines, story = [f"# {_plain(title)}"], Story()
    story.follow(log)
    for number, of_the_round in groupby(story.entries, lambda entry: entry[0].round):
        lines += ["", f"## {round_name(number)}", ""]
        for entry in of_the_round:
            indent = ""
            if entry[1:]:
                lines.append(f"- {_plain(str(gist(entry)))}")
                indent = "  "
            for line in entry:
                lines.append(f"{indent}- {_plain(line.text)}")
                lines += [f"{indent}  - {_plain(step)}" for step in line.steps]
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    escaped = _ANYWHERE.sub(r"\\\g<0>", " ".join(text.split()))
    return _AT_THE_START.sub(r"\1\\\2", escaped)
