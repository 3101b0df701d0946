"""The working behind a number."""

from typing import NamedTuple

from tracker.text import signed


class Step(NamedTuple):
    label: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.value}" if self.value else self.label


class Term(NamedTuple):
    """A named modifier."""

    label: str
    amount: int

    def __str__(self) -> str:
        return f"{self.label} {signed(self.amount)}"


class ExplainedNumber(NamedTuple):
    """A number, or None where there is none to use, with where it came from."""

    value: int | None
    reasons: tuple[str, ...]
    lowered: bool = False
