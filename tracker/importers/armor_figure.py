"""DR as the books print it: 6, 4/2* or 12/5*, where the star marks flexible armor."""

import re
from enum import Enum

from tracker.dice.damage import DamageType
from tracker.model.armor import ArmorPiece

DR_FIGURE = r"(\d{1,7})\*?(?:/(\d{1,7})\*?)?"
CUT_AND_PIERCING = (DamageType.CUTTING, DamageType.PIERCING)


class Split(Enum):
    """What the two figures of a split DR stand for."""

    LOW_AGAINST_CRUSHING = "DR {high}, and {low} against crushing"
    HIGH_AGAINST_BULLETS = "DR {low}, and {high} against cutting and piercing"

    def words(self, high: int, low: int) -> str:
        return self.value.format(high=high, low=low)


def usual_split(name: str, high: int, is_ballistic: bool = False) -> Split:
    if not is_ballistic and (high <= 5 or re.search(r"(?i)mail|scale|leather|hauberk", name)):
        return Split.LOW_AGAINST_CRUSHING
    return Split.HIGH_AGAINST_BULLETS


def with_split(piece: ArmorPiece, low: int, meaning: Split) -> ArmorPiece:
    """For a piece whose DR is still the first figure."""
    if meaning is Split.LOW_AGAINST_CRUSHING:
        return piece.but(dr_vs={DamageType.CRUSHING: low})
    return piece.but(dr=low, dr_vs=dict.fromkeys(CUT_AND_PIERCING, piece.dr))


def split_of(piece: ArmorPiece) -> tuple[int, int, Split] | None:
    """The high and low figures that `with_split` could have made it from."""
    cut, piercing = map(piece.dr_vs.get, CUT_AND_PIERCING)
    if cut is not None and cut == piercing and cut > piece.dr:
        return cut, piece.dr, Split.HIGH_AGAINST_BULLETS
    if (low := piece.book_dr(DamageType.CRUSHING)) < piece.dr:
        return piece.dr, low, Split.LOW_AGAINST_CRUSHING
    return None


def stops_bullets(piece: ArmorPiece) -> bool:
    return piece.book_dr(DamageType.PIERCING) > piece.book_dr(DamageType.CRUSHING) + 3
