"""One line of the arithmetic behind a hit."""

from typing import NamedTuple


class WorkingLine(NamedTuple):
    label: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.value}" if self.value else self.label
