"""Taking in a newer file of a character, without losing what the GM has corrected."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tracker.fight.roster import EditSheet
from tracker.importers.attacks import with_parry
from tracker.importers.findings import without_file_number
from tracker.model.armor import ArmorPiece
from tracker.model.attack import Attack
from tracker.model.body import BodyPlan
from tracker.model.encounter import Encounter
from tracker.model.owned_traits import Owned, checked
from tracker.model.sheet import Sheet, Skill
from tracker.model.weapon import Weapon, regrouped

_LISTS = ("armor", "skills", "spells", "traits", "other_traits")


def is_same_character(known: Sheet, newer: Sheet) -> bool:
    """Neither a name nor GCS's id is unique by itself."""
    return _is_namesake(known, newer) and known.source == newer.source


def likeliest(newer: Sheet, known: Iterable[Sheet]) -> Sheet | None:
    """The sheet that this is a newer file of, or else one that only shares its name."""
    namesakes = (one for one in known if _is_namesake(one, newer))
    return max(namesakes, key=lambda one: one.source == newer.source, default=None)


def merged(known: Sheet, newer: Sheet) -> Sheet:
    """The newer sheet, but for whatever the known one has changed since it was read."""
    base = known.as_read or known
    body = _pick(base.body, known.body, newer.body)
    base, known, newer = (_on_body(one, body) for one in (base, known, newer))
    base, newer = _with_new_names(base, known, newer)
    fields = {name: _pick(getattr(base, name), mine, getattr(newer, name)) for name, mine in known}
    for name in _LISTS:
        fields[name] = _merged_list(*(_by_name(getattr(one, name)) for one in (base, known, newer)))
    fields["weapons"] = _merged_weapons(base, known, newer)
    try:
        checked(fields["traits"])
    except ValueError:
        fields["traits"] = known.traits
    fields["portrait"] = newer.portrait or known.portrait
    sheet = Sheet(**fields | {"source": newer.source, "as_read": newer.as_read})
    for defense in ("parry", "block"):
        is_corrected = getattr(known, defense) != getattr(base, defense)
        if is_corrected and not _scores(known, defense) and _scores(sheet, defense):
            sheet = _moved_to_attacks(sheet, defense)
    return sheet.but(forms_off=known.forms_off.intersection(sheet.forms))


def updates_for(encounter: Encounter, known: Sheet, newer: Sheet) -> list[EditSheet]:
    """Editing a combatant's sheet leaves their wounds as they are."""
    return [
        EditSheet(
            combatant=who.id, side=who.side, sheet=merged(who.sheet, newer).but(name=who.name)
        )
        for who in encounter.combatants
        if is_same_character(who.sheet, known)
    ]


def _is_namesake(known: Sheet, newer: Sheet) -> bool:
    """By the name in the file, since the GM may have renamed them."""
    if not (known.as_read and newer.as_read):
        return False
    # Earlier versions kept the number in a name that came from the file's own.
    return newer.as_read.name in (known.as_read.name, without_file_number(known.as_read.name))


def _on_body(sheet: Sheet, body: BodyPlan) -> Sheet:
    """Point armor and attacks at the locations of the same names, whose ids may have changed."""
    if sheet.body == body:
        return sheet
    ids = _by_name(body.locations)
    moved: dict[str | None, str] = {
        one.id: ids[key].id for key, one in _by_name(sheet.body.locations).items() if key in ids
    }
    armor = [
        piece.but(locations=[moved.get(place, place) for place in piece.locations])
        if piece.locations
        else piece
        for piece in sheet.armor
    ]
    attacks = [one.but(uses=moved.get(one.uses, one.uses)) for one in sheet.attacks]
    return sheet.with_attacks(attacks).but(armor=armor)


def _with_new_names(base: Sheet, known: Sheet, newer: Sheet) -> tuple[Sheet, Sheet]:
    """An attack that the GM has only renamed is still the file's, and follows it."""
    read, kept = ({one.name for one in sheet.attacks} for sheet in (base, known))
    names = {
        old.name: one.name
        for old in base.attacks
        for one in known.attacks
        if old.name not in kept and one.name not in read and _is_renamed(old, one)
    }

    def renamed(sheet: Sheet) -> Sheet:
        return sheet.with_attacks(
            one.but(name=names.get(one.name, one.name)) for one in sheet.attacks
        )

    return renamed(base), renamed(newer)


def _is_renamed(old: Attack, new: Attack) -> bool:
    """On a sheet of an earlier version, these fields were read from the new name."""
    by_name = ("name", "weapon", "order", "natural", "uses", "hands", "features")
    return new.but(**{field: getattr(old, field) for field in by_name}) == old


def _merged_weapons(base: Sheet, known: Sheet, newer: Sheet) -> tuple[Weapon, ...]:
    sheets = base, known, newer
    read, mine, theirs = ({one.id: one.name for one in sheet.weapons} for sheet in sheets)
    names = mine | theirs | {key: name for key, name in mine.items() if name != read.get(key)}
    modes = (_by_name(one.but(order=0) for one in sheet.attacks) for sheet in sheets)
    return regrouped(_merged_list(*modes), names)


def _score(attack: Attack, defense: str) -> int | None:
    return attack.parry_score if defense == "parry" else attack.block


def _scores(sheet: Sheet, defense: str) -> list[int]:
    return [score for one in sheet.attacks if (score := _score(one, defense)) is not None]


def _moved_to_attacks(sheet: Sheet, defense: str) -> Sheet:
    """The attacks' figures would hide the GM's own, so it becomes the best of them."""
    wanted, best = getattr(sheet, defense), max(_scores(sheet, defense))

    def corrected(attack: Attack) -> Attack:
        if (score := _score(attack, defense)) is None or wanted is None:
            return attack.but(**{defense: None})
        score = wanted if score == best else min(score, wanted)
        if defense == "block":
            return attack.but(block=score)
        return with_parry(attack, score)

    return sheet.with_attacks(map(corrected, sheet.attacks)).but(**{defense: None})


def _pick(base: Any, mine: Any, theirs: Any) -> Any:
    if mine == base:
        return theirs
    if all(isinstance(one, ArmorPiece | Attack | Owned | Skill) for one in (base, mine, theirs)):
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
