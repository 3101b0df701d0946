"""Moving the traits that the rules know out of a sheet's other traits, and into its fields."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.model.trait_words import LEVELS, Piece, pieces_of
from tracker.model.traits import compatible

# Fields that hold one value: their names for the GM, and the value that means none.
_SINGLE = {
    **{name: (label, 0) for name, label in LEVELS.items()},
    "damage_reduction": ("Damage Reduction", 1),
    "regeneration": ("Regeneration", None),
}


class Recognition(NamedTuple):
    # The sheet's new values. Empty if nothing was applied.
    changes: dict[str, Any]
    applied: list[str]
    # Known traits that stay reminders, each with the reason.
    refused: dict[str, str]


def recognize(lines: tuple[str, ...], sheet: Mapping[str, Any]) -> Recognition:
    """Gives the same verdicts for a sheet that has already taken these lines in."""
    found = Recognition({}, [], {})
    waiting = list(_known(lines))
    # A trait may be typed before the one that it needs, so go round until nothing more fits.
    applied_before = -1
    while waiting and applied_before < len(found.applied):
        applied_before = len(found.applied)
        for piece in list(waiting):
            try:
                found.changes.update(_fitted(piece, {**sheet, **found.changes}))
            except ValueError as error:
                found.refused[piece.text] = str(error)
            else:
                found.refused.pop(piece.text, None)
                found.applied.append(piece.text)
                waiting.remove(piece)
    if found.applied:
        rest = (_remainder(line, waiting) for line in lines)
        found.changes["other_traits"] = [line for line in rest if line.strip()]
    return found


def would_apply(line: str) -> bool:
    return any(piece.fields for piece in pieces_of(line))


@lru_cache(maxsize=1024)
def _known(lines: tuple[str, ...]) -> tuple[Piece, ...]:
    """Cached, since every copy of a sheet asks."""
    return tuple(one for line in lines for one in pieces_of(line) if one.fields or one.fault)


def _remainder(line: str, refused: list[Piece]) -> str:
    kept = [one for one in pieces_of(line) if not one.fields or one in refused]
    return "".join(one.separator + one.text if n else one.text for n, one in enumerate(kept))


def _fitted(piece: Piece, sheet: Mapping[str, Any]) -> dict[str, Any]:
    if piece.fault:
        raise ValueError(piece.fault)
    fields = dict(piece.fields)
    for name, (label, nothing) in _SINGLE.items():
        if name in fields and sheet[name] not in (nothing, fields[name]):
            raise ValueError(f"the sheet has {label} {str(sheet[name]).replace('_', ' ')} already")
    kinds = sheet["damage_reduction_types"]
    if sheet["damage_reduction"] > 1 and fields.get("damage_reduction_types", kinds) != kinds:
        raise ValueError("the sheet has Damage Reduction against other types already")
    for name in fields.keys() & {"traits", "switchable", "regeneration_barred"}:
        fields[name] = sheet[name] | fields[name]
    compatible(fields.get("traits", frozenset()))
    for source, multiplier in piece.fields.get("vulnerabilities", {}).items():
        known = [dict(one) for one in sheet["vulnerabilities"]]
        same = [one["multiplier"] for one in known if one["source"].lower() == source.lower()]
        if same and multiplier not in same:
            raise ValueError(f"the sheet has that Vulnerability at × {same[0]} already")
        new = [] if same else [{"source": source, "multiplier": multiplier}]
        fields["vulnerabilities"] = known + new
    return fields
