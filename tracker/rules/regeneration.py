"""How fast Regeneration heals."""

from fractions import Fraction

from tracker.model.sheet import Sheet
from tracker.text import HOUR, MINUTE

# Seconds, and the HP that come back in each such span.
_RATES = {
    "slow": (12 * HOUR, 1),
    "regular": (HOUR, 1),
    "fast": (MINUTE, 1),
    "very_fast": (1, 1),
    "extreme": (1, 10),
}


def regeneration_rate(sheet: Sheet) -> tuple[int, int]:
    """A span in seconds, and the HP that come back in each."""
    return _RATES[sheet.regeneration] if sheet.regeneration else (1, 0)


def regenerated_per_second(sheet: Sheet) -> Fraction:
    span, hp = regeneration_rate(sheet)
    return Fraction(hp, span)
