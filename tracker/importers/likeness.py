"""Whether what the GM added at the table is what a newer file has added too."""

import re
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from itertools import product
from typing import Any

from tracker.model.armor import ArmorPiece
from tracker.model.body import BodyPlan, Role
from tracker.model.sheet import Sheet

_LEAST_LIKENESS = 0.9


def pairs(
    some: Mapping[Any, Any], others: Mapping[Any, Any], *tests: Callable[[Any, Any], bool]
) -> dict[Any, Any]:
    """The keys of those that belong together, one to one. The surest test comes first."""
    found: dict[Any, Any] = {}
    for test, key, other in product(tests, some, others):
        if key not in found and other not in found.values() and test(some[key], others[other]):
            found[key] = other
    return found


def is_same_word(one: str, other: str) -> bool:
    return "".join(_words(one)) == "".join(_words(other))


def is_same_piece(one: ArmorPiece, other: ArmorPiece, body: BodyPlan) -> bool:
    here, there = _covered(one, body), _covered(other, body)
    if one.natural != other.natural or here.isdisjoint(there):
        return False
    is_as_good = (here, one.dr, one.facing) == (there, other.dr, other.facing)
    return is_as_good or _is_worded_alike(one.name, other.name)


def with_known_weapons(base: Sheet, known: Sheet, newer: Sheet) -> tuple[Sheet, Sheet]:
    """A weapon that both have added takes the file's name, and keeps the id that its shots have."""
    read, mine, theirs = ({one.id: one.name for one in s.weapons} for s in (base, known, newer))
    ids = pairs(
        {key: name for key, name in theirs.items() if key not in read | mine},
        {key: name for key, name in mine.items() if key not in read | theirs},
        is_same_word,
        _is_worded_alike,
    )
    names = {own: theirs[key] for key, own in ids.items()}
    # Those that an earlier file was found to have.
    held = {one.name: one.weapon for one in known.attacks if one.weapon not in read | theirs}
    ids |= {
        one.weapon: held[one.name]
        for one in base.attacks
        if one.name in held and one.weapon not in mine
    }
    return (
        known.but(weapons=[one.but(name=names.get(one.id, one.name)) for one in known.weapons]),
        newer.but(weapons=[one.but(id=ids.get(one.id, one.id)) for one in newer.weapons]),
    )


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", name.casefold()) or [name]


def _is_worded_alike(one: str, other: str) -> bool:
    """As "Looted breastplate" and "Breastplate, steel" both are with "Breast plate"."""
    fewer, more = sorted((_words(one), _words(other)), key=lambda words: len("".join(words)))
    likeness = SequenceMatcher(None, "".join(fewer), "".join(more)).ratio()
    return set(fewer) <= set(more) or "".join(fewer) in more or likeness >= _LEAST_LIKENESS


def _covered(piece: ArmorPiece, body: BodyPlan) -> set[str]:
    """Without the vitals, which one list names and another takes as part of the torso."""
    places = [one for one in body.locations if piece.covers(one)]
    return {one.id for one in places if one.role is not Role.VITALS} or {one.id for one in places}
