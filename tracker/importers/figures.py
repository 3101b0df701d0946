"""What is worked out alike from either program's files."""

from collections.abc import Iterable

from tracker.importers.findings import Findings, as_score
from tracker.model.sheet import MAX_PORTRAIT

BALANCE_SKILLS = ("Acrobatics", "Judo")


def best(scores: Iterable[float | None], less: int = 0) -> int | None:
    """The highest score, if any is above 0. `less` takes out a bonus that we add ourselves."""
    highest = max((score or 0 for score in scores), default=0)
    return as_score(highest - less) if highest > 0 else None


def loaded_move(move: float, encumbrance: float) -> int:
    return as_score(max(min(move, 1), move * (5 - encumbrance) // 5))


def size_modifier(value: float) -> int:
    return int(max(-30, min(value, 100)))


def portrait(encoded: str, findings: Findings) -> str:
    encoded = "".join(encoded.split())
    if len(encoded) > MAX_PORTRAIT or not encoded.isascii():
        findings.skipped("The portrait, which is too large or is damaged")
        return ""
    return encoded
