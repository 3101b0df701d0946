"""Which of a sheet's equipment is ammunition, and for which weapon. Only names tell."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.importers.findings import Findings, as_score
from tracker.model.attack import Attack
from tracker.model.weapon import Weapon
from tracker.model.weapon_words import missile_of

_LOADS = r"magazines?|mags?|clips?|speed ?loaders?|drums?"
_ROUNDS = r"ammo|ammunition|cartridges?|rounds|rds|bullets?|shells?|shots|buckshot|slugs?"
_NAMES = {
    "arrow": r"arrows?",
    "bolt": r"bolts?|quarrels?|crossbow darts?",
    "stone": r"sling ?(?:stones?|bullets?)|lead bullets?|^stones?$|bullets?\W+(?:lead|sling)",
    "pellet": r"pellets?",
    "dart": r"(?<!crossbow )darts?",
    "round": rf"{_LOADS}|{_ROUNDS}",
}
_NOT_AMMUNITION = (
    r"empty|pouch|holder|carrier|bandolee?i?e?r|mou?ld|cutters?|cloth|silk|scroll|wand|potion"
    r"|amulet|ring|necklace"
)
_CONTAINERS = r"quiver|case|box|belt|bag"
_CALIBER = r"(?<![\d.])\.\d{2,3}|\d+(?:\.\d+)?(?=(?:[x×]\d+)? ?mm)|\d+(?=[ -]?(?:g|ga|gauge)\b)"
# As in "Arrows (20)", "20 arrows", "Bolts x10" and "Box of 50".
_BUNDLE = (
    r"\((\d{1,4})\)|(?<!\w)[x×] ?(\d{1,4})\b(?! ?mm)|\bof (\d{1,4})\b(?![.x×]| ?(?:mm|ga))"
    r"|(?<![\w.×-])(\d{1,4})[ -](?:rounds?|rds?|shots?|arrows|bolts|cartridges|bullets|shells)\b"
)


class Item(NamedTuple):
    name: str
    quantity: float
    # The name of what it is packed in, which may be its weapon.
    within: str = ""


def with_spare(
    weapons: Sequence[Weapon], items: Iterable[Item], findings: Findings
) -> tuple[Weapon, ...]:
    """Weapons that take the same ammunition divide it. One with none listed is not counted."""
    shooters = {
        place: mode
        for place, weapon in enumerate(weapons)
        for mode in weapon.modes[::-1]
        if mode.shots and not (mode.natural or mode.thrown)
    }
    arms, spare = {weapons[place].name for place in shooters}, Counter[int]()
    for item in items:
        takers = [] if item.name in arms else _takers(item, weapons, shooters)
        bundle = _bundle(item.name)
        is_a_load = not bundle and _says(_LOADS, item.name)
        each, odd = divmod(as_score(item.quantity) * (bundle or 1), len(takers) or 1)
        for turn, place in enumerate(takers):
            mode = shooters[place]
            size = (mode.shots or 1) - mode.chambered if is_a_load else 1
            spare[place] += (rounds := (each + (turn < odd)) * size)
            note = findings.guessed if takers[1:] else findings.read
            note(f"{item.name}: {rounds} spare for {weapons[place].name}")

    def stocked(place: int, mode: Attack) -> Attack:
        is_fed = place in spare and mode.shots == shooters[place].shots
        return mode.but(spare=as_score(spare[place])) if is_fed else mode

    return tuple(
        weapon.but(modes=[stocked(place, mode) for mode in weapon.modes])
        for place, weapon in enumerate(weapons)
    )


def _takers(item: Item, weapons: Sequence[Weapon], shooters: dict[int, Attack]) -> list[int]:
    name, calibers = item.name, _calibers(item.name)
    if _says(_NOT_AMMUNITION, name) or (_says(_CONTAINERS, name) and not _bundle(name)):
        return []
    fitting = []
    for place, mode in shooters.items():
        own, missile = _calibers(weapons[place].name), missile_of(mode)
        if missile != "round":
            fits = _says(_NAMES[missile], name)
        elif calibers and own:
            is_bare = _words(name) <= _words(weapons[place].name)
            fits = bool(calibers & own) and (is_bare or _says(_NAMES[missile], name))
        else:
            fits = _says(_NAMES[missile], name) and not _says(_NAMES["stone"], name)
        fitting += [place] if fits else []
    # Of several, those that it names or is packed with.
    said = _words(name) | _words(item.within)
    shared = {place: len(said & _words(weapons[place].name)) for place in fitting}
    return [place for place in fitting if shared[place] == max(shared.values())]


def _bundle(name: str) -> int:
    found = re.search(_BUNDLE, name.lower())
    return int(found[found.lastindex or 0]) if found else 0


def _calibers(name: str) -> set[str]:
    return set(re.findall(_CALIBER, name.lower()))


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z][a-z0-9]{2,}", name.lower())) - {"bow", "crossbow", "sling"}


def _says(words: str, text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{words})\b", text))
