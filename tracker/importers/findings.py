"""What an import read, guessed and skipped."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tracker.model.base import MAX_SCORE
from tracker.storage.library import Entry


class Finding(NamedTuple):
    kind: Literal["read", "guessed", "skipped"]
    text: str


@dataclass
class Findings:
    found: list[Finding] = field(default_factory=list)

    def read(self, text: str) -> None:
        self._add(Finding("read", text))

    def guessed(self, text: str) -> None:
        self._add(Finding("guessed", text))

    def skipped(self, text: str) -> None:
        self._add(Finding("skipped", text))

    def _add(self, finding: Finding) -> None:
        if finding not in self.found[-50:]:
            self.found.append(finding)


class Imported(NamedTuple):
    entries: list[Entry]
    findings: list[Finding]


def as_name(text: str, fallback: str = "Unnamed") -> str:
    """One short line, without what cannot be stored, such as half of a surrogate pair."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:1000])
    return " ".join(printable.split())[:150] or fallback


def as_score(value: float, least: int = 0) -> int:
    return int(max(least, min(value, MAX_SCORE)))
