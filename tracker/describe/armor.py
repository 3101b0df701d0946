"""Armor as the books print it, and what Edge Protection makes of that."""

from collections.abc import Sequence

from tracker.dice.damage import DamageType
from tracker.importers.armor_figure import split_of
from tracker.model.armor import ArmorPiece
from tracker.rules.armor import convert
from tracker.text import number


def book_figure(piece: ArmorPiece) -> str:
    """As in 12/5*. Other exceptions by damage type are left out."""
    split = split_of(piece)
    return (f"{split[0]}/{split[1]}" if split else str(piece.dr)) + "*" * piece.flexible


def changed_by_ep(pieces: Sequence[ArmorPiece], kind: DamageType = DamageType.CUTTING) -> str:
    """Both figures for pieces that are worn together, or nothing where they are the same."""
    under_insert = any(piece.insert for piece in pieces)
    converted = [convert(piece, kind, under_insert) for piece in pieces]
    dr, ep = sum(dr for dr, _ in converted), sum(ep for _, ep in converted)
    if (dr, ep) == (sum(piece.book_dr(kind) for piece in pieces), 0):
        return ""
    book = " + ".join(_book_against(piece, kind) for piece in pieces)
    return f"Book DR {book} is DR {dr} / EP {number(ep)} against {kind.label}, with Edge Protection"


def _book_against(piece: ArmorPiece, kind: DamageType) -> str:
    figure, dr = book_figure(piece), str(piece.book_dr(kind))
    return figure if dr in figure.rstrip("*").split("/") else dr + "*" * piece.flexible
