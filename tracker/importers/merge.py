"""Taking in a newer file of a character, without losing what the GM has corrected."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tracker.fight.roster import EditSheet
from tracker.model.armor import ArmorPiece
from tracker.model.encounter import Encounter
from tracker.model.sheet import Attack, Sheet
from tracker.model.traits import compatible
from tracker.storage.library import Entry

_LISTS = ("armor", "attacks", "vulnerabilities", "other_traits")


def is_same_character(known: Sheet | None, newer: Sheet | None) -> bool:
    """By the name in the file, since the GM may have renamed them, and GCS's ids are not unique."""
    if not (known and newer and known.as_read and newer.as_read):
        return False
    return known.as_read.name == newer.as_read.name


def merged(known: Sheet, newer: Sheet) -> Sheet:
    """The newer sheet, but for whatever the known one has changed since it was read."""
    base = known.as_read or known
    fields = {name: _pick(getattr(base, name), mine, getattr(newer, name)) for name, mine in known}
    for name in _LISTS:
        fields[name] = _merged_list(*(_by_name(getattr(one, name)) for one in (base, known, newer)))
    traits = (newer.traits | (known.traits - base.traits)) - (base.traits - known.traits)
    try:
        compatible(traits)
    except ValueError:
        traits = known.traits
    portrait = newer.portrait or known.portrait
    return Sheet(**fields | {"traits": traits, "portrait": portrait, "as_read": newer.as_read})


def in_place_of_known(entry: Entry, own: Iterable[Entry]) -> Entry | None:
    """The entry as an update to one of the GM's own, if it is one."""
    for known in own:
        if known.creature and entry.creature and is_same_character(known.creature, entry.creature):
            return entry.but(id=known.id, creature=merged(known.creature, entry.creature))
        if known.content == entry.content:
            return entry.but(id=known.id)
    return None


def updates_for(encounter: Encounter, newer: Sheet) -> list[EditSheet]:
    """Editing a combatant's sheet leaves their wounds as they are."""
    return [
        EditSheet(
            combatant=who.id, side=who.side, sheet=merged(who.sheet, newer).but(name=who.name)
        )
        for who in encounter.combatants
        if is_same_character(who.sheet, newer)
    ]


def _pick(base: Any, mine: Any, theirs: Any) -> Any:
    if mine == base:
        return theirs
    if all(isinstance(one, ArmorPiece | Attack) for one in (base, mine, theirs)):
        return mine.but(
            **{
                name: _pick(getattr(base, name), value, getattr(theirs, name))
                for name, value in mine
            }
        )
    return mine


def _merged_list(base: dict[Any, Any], mine: dict[Any, Any], theirs: dict[Any, Any]) -> list[Any]:
    """Here None is an entry that one side does not have, so adding and removing merge too."""
    picked = (_pick(base.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine)
    return [entry for entry in picked if entry is not None]


def _by_name(entries: Iterable[Any]) -> dict[Any, Any]:
    seen: Counter[Any] = Counter()
    keyed = {}
    for entry in entries:
        name = getattr(entry, "name", entry)
        seen[name] += 1
        keyed[name, seen[name]] = entry
    return keyed
