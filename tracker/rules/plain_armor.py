"""Armor from no more than its kind and its DR."""

from enum import StrEnum, auto

from tracker.dice.damage import DamageType
from tracker.model.armor import ArmorPiece

_MAIL_WEAKNESS = 2


class ArmorKind(StrEnum):
    RIGID = auto()
    FLEXIBLE = auto()
    MAIL = auto()
    NATURAL = auto()


def as_kind(piece: ArmorPiece, kind: ArmorKind) -> ArmorPiece:
    if kind is ArmorKind.MAIL:
        piece = piece.but(dr_vs={DamageType.CRUSHING: max(0, piece.dr - _MAIL_WEAKNESS)})
    return piece.but(
        flexible=kind in (ArmorKind.FLEXIBLE, ArmorKind.MAIL), natural=kind is ArmorKind.NATURAL
    )
