"""Reading what a trait is against: damage types, hazards and classes of weapons."""

import re

from tracker.dice import damage
from tracker.dice.damage import DamageType

TYPE_WORDS = {
    DamageType.CRUSHING: r"cr|crush\w*",
    DamageType.CUTTING: r"cut|cutting",
    DamageType.IMPALING: r"imp|impal\w*",
    DamageType.PIERCING: r"pi|pierc\w*",
    DamageType.BURNING: r"burn\w*|fire|flames?|heat",
    DamageType.CORROSION: r"cor|corros\w*|acid",
    DamageType.TOXIC: r"tox\w*",
    DamageType.FATIGUE: r"fat|fatigue",
}
_FILLER = r"\b(damage|attacks?|weapons?|vs|versus|against|only|limited)\b\.?"
_POISON = r"(all )?(poisons?|metabolic( haz\w*)?)"
_FENCING = ("Rapier", "Saber", "Smallsword")
_SWORDS = ("Broadsword", "Shortsword", "Two-Handed Sword", *_FENCING)
_AXES = ("Axe/Mace", "Two-Handed Axe/Mace")
_FLAILS = ("Flail", "Two-Handed Flail")
# The skills of each class. None at all is every weapon.
_CLASSES = {
    r"all|muscle.powered": (),
    r"swords?": _SWORDS,
    r"one.handed swords?": ("Broadsword", "Shortsword", *_FENCING),
    r"fencing( swords)?": (*_FENCING, "Main-Gauche"),
    r"blade[ds]": (*_SWORDS, "Knife", "Main-Gauche"),
    r"knives": ("Knife", "Main-Gauche"),
    r"axes|maces": _AXES,
    r"flails": _FLAILS,
    r"pole|polearms": ("Polearm", "Spear", "Staff"),
    r"missile": ("Blowpipe", "Bow", "Crossbow", "Sling"),
    r"thrown|throwing": ("Thrown Weapon",),
    r"knightly": ("Broadsword", "Two-Handed Sword", "Lance", "Knife", "Shield", *_AXES, *_FLAILS),
}


def types_named(text: str) -> frozenset[DamageType]:
    """The types in "fire or acid damage", and none if anything else is named."""
    found = [_type(phrase) for phrase in _phrases(text)]
    return frozenset(filter(None, found) if all(found) else ())


def types_among(text: str, with_poison: bool) -> frozenset[DamageType]:
    """The types in "fire or silver", whatever else is named."""
    # Noxious effects are those other than damage.
    if "noxious" in text.lower():
        return frozenset()
    return frozenset(
        kind
        for one in _phrases(text)
        if (kind := DamageType.TOXIC if with_poison and re.fullmatch(_POISON, one) else _type(one))
    )


def weapons_named(text: str) -> tuple[str, ...] | None:
    """The skills of a class, or else the weapon as it is written. None for an unknown class."""
    bare = re.sub(r"^(all|any) (?=.)| ?weapons?$", "", text.lower())
    for words, skills in _CLASSES.items():
        if re.fullmatch(words, bare):
            return skills
    is_a_class = re.search(r"(?i)(?<!thrown )\bweapons$", text) or text.lower() == "weapons"
    return None if is_a_class else (re.sub(r"(?i)^(all|any) ", "", text)[:150],)


def _phrases(text: str) -> list[str]:
    parts = re.split(r"[,;/&]|\b(?:and|or)\b", text.lower())
    return [phrase for one in parts if (phrase := re.sub(_FILLER, "", one).strip(" .:"))]


def _type(phrase: str) -> DamageType | None:
    loosely = (kind for kind, words in TYPE_WORDS.items() if re.fullmatch(words, phrase))
    return damage.TYPE_WORDS.get(phrase) or next(loosely, None)
