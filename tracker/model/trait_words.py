"""Reading a line of traits as a GM would type it. Only what is wholly understood counts."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.dice.damage import DamageType
from tracker.model.traits import Tolerance, Trait

TYPE_WORDS = {
    DamageType.CRUSHING: r"cr|crush\w*",
    DamageType.CUTTING: r"cut|cutting",
    DamageType.IMPALING: r"imp|impal\w*",
    DamageType.PIERCING: r"pi|pierc\w*",
    DamageType.BURNING: r"burn\w*|fire|heat",
    DamageType.CORROSION: r"cor|corros\w*|acid",
    DamageType.TOXIC: r"tox\w*",
    DamageType.FATIGUE: r"fat|fatigue",
}
SPELLINGS = {
    **{trait.label.lower(): trait for trait in Trait},
    "homogeneous": Trait.HOMOGENOUS,
    "fit, very": Trait.VERY_FIT,
    "rapid healing, very": Trait.VERY_RAPID_HEALING,
    "enhanced time sense": Trait.COMBAT_REFLEXES,
}
# These names are a form only as part of Injury Tolerance; on their own they mean other things.
NEVER_ALONE = (Trait.SWARM, Trait.SCATTER, Trait.MISTY, Trait.INFILTRATION, Trait.HUMANOID_FORM)
RATES = ("very_fast", "extreme", "fast", "regular", "slow")
LEVELS = {
    "toughness": "Toughness",
    "hard_to_kill": "Hard to Kill",
    "hard_to_subdue": "Hard to Subdue",
}
_REDUCTION = ("damage reduction", "injury reduction")
_VULNERABILITY = ("vulnerability", "vulnerable")
_WITH_DETAILS = (*LEVELS, *_REDUCTION, *_VULNERABILITY, "regeneration", "injury tolerance")
_COST = re.compile(
    r"[\[{][^\]}a-z]*(/ ?level|points?|pts?\.?)?[\]}]"
    r"|[+−–-]?\d+ ?(%|points?\b|pts?\b)|^[\s•*–-]+|[\s.]+$",
    re.IGNORECASE,
)
_HEADING = re.compile(r"((dis)?advantages?|(meta\W?)?traits?|perks?|features?) ?: ?", re.IGNORECASE)
# The comma of "Fit, Very" separates nothing.
_SEPARATOR = re.compile(
    r"(?:,(?! ?very *(?:$|[,;\[]))|[;&]| and |(?<!vs)\. |(?<=\]) (?=[a-z]))\s*(?:and )?",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(only|when|while|if|unless|until|during|not|except|vs|against|limited)\b", re.IGNORECASE
)


class Piece(NamedTuple):
    """One trait of a line. One that the rules do not know has neither fields nor a fault."""

    separator: str
    text: str
    # What it sets on a sheet, by the names of the sheet's fields.
    fields: dict[str, Any]
    fault: str = ""


def pieces_of(line: str) -> Iterator[Piece]:
    parts = list(_split(line))
    # In "Fit, only by day", the condition may be on anything in the line.
    limits = [text for _, text in parts if _CONDITION.match(text)]
    for separator, text in parts:
        try:
            fields = _read(text, line)
            if fields and limits:
                raise _not_understood(limits[0])
            yield Piece(separator, text, fields)
        except ValueError as error:
            yield Piece(separator, text, {}, str(error))


def types_named(text: str) -> frozenset[DamageType]:
    """The types in "fire or acid damage", and none if anything else is named."""
    filler = ("and", "or", "damage", "attacks", "vs", "versus", "against", "only", "limited")
    words = [word for word in re.findall(r"\w+", text.lower()) if word not in filler]
    found = [
        kind for word in words for kind, name in TYPE_WORDS.items() if re.fullmatch(name, word)
    ]
    return frozenset(found if len(found) == len(words) else ())


def _split(line: str) -> Iterator[tuple[str, str]]:
    """At the separators outside brackets. What follows "Affliction:" is all about that."""
    start, separator = 0, ""
    for found in _SEPARATOR.finditer(line):
        text = line[start : found.start()]
        is_open = sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
        title, colon, _ = _bare(text).partition(":")
        if colon and "(" not in title and _name_at_start(title)[0] in ("", "regeneration"):
            break
        if not is_open:
            yield separator, text
            start, separator = found.end(), found[0]
    yield separator, line[start:]


def _bare(text: str) -> str:
    text = _COST.sub("", text).strip()
    return text[found.end() :] if (found := _HEADING.match(text)) else text


def _squeezed(text: str) -> str:
    """Without case, spaces or punctuation, but for a number's own sign and point."""
    return re.sub(r"[^\w.−-]|_|[.−-](?!\d)", "", text.lower())


_TRAITS = {_squeezed(name): trait for name, trait in SPELLINGS.items()}
_NAMES = {_squeezed(name): name for name in (*SPELLINGS, *_WITH_DETAILS)}


def _name_at_start(text: str) -> tuple[str, str]:
    """The longest known name that the text starts with, and the rest."""
    for word in reversed(list(re.finditer(r"[^\W\d_]+", text))):
        if name := _NAMES.get(_squeezed(text[: word.end()])):
            return name, text[word.end() :]
    return "", text


def _read(text: str, line: str) -> dict[str, Any]:
    text = re.sub(r"(?i)^((?:very )?\w+) (regeneration)$", r"\2 (\1)", _bare(text))
    name, rest = _name_at_start(text)
    details = [one.strip() for one in re.split(r"(?i)[()\[\],;:/]| and ", rest) if _squeezed(one)]
    if name in LEVELS:
        if not (level := re.fullmatch(r"(?:level|x)?([0-9]{0,6})", _squeezed(rest))):
            raise _not_understood(", ".join(details))
        return {name: int(level[1] or 1)}
    if name == "regeneration":
        return _regeneration(details)
    if name in _VULNERABILITY:
        return _vulnerability(rest)
    is_another_name = name.isalpha() and re.match(r" [^\W\d]", rest) and not _CONDITION.search(rest)
    if not name or is_another_name:
        return {}
    if (trait := SPELLINGS.get(name)) in NEVER_ALONE and "diffuse" not in line.lower():
        raise ValueError(f"as a form of Diffuse it is written Diffuse ({trait.label})")
    return _traits(details if name == "injury tolerance" else [name, *details])


def _traits(details: list[str]) -> dict[str, Any]:
    traits, forms = set[Trait](), set[Tolerance]()
    fields: dict[str, Any] = {}
    for detail in details:
        word, is_reduction = _squeezed(detail), "damage_reduction" in fields
        if word in _TRAITS:
            traits.add(_TRAITS[word])
            forms |= {form for form in Tolerance if form.value == _TRAITS[word].value}
        elif found := re.fullmatch(r"(?:damage|injury)reduction([0-9]{0,6})", word):
            fields |= {"damage_reduction": int(found[1] or 0), "damage_reduction_types": set()}
            forms.add(Tolerance.DAMAGE_REDUCTION)
        elif is_reduction and re.fullmatch(r"[0-9]{1,6}", word):
            fields["damage_reduction"] = fields["damage_reduction"] or int(word)
        elif is_reduction and (kinds := types_named(detail)):
            fields["damage_reduction_types"] |= kinds
        elif is_reduction and word == "limited" and detail != details[-1]:
            continue
        elif word == "switchable" and forms:
            fields["switchable"] = forms
        # A number is a cost, or a level of Unkillable.
        elif not re.fullmatch(r"[−-]?[0-9]+|total|metatrait", word):
            raise _not_understood(detail)
    if fields.get("damage_reduction", 2) < 2:
        raise ValueError("it needs a divisor of 2 or more, as in Damage Reduction 2")
    if not (traits or fields):
        raise ValueError("it needs a form, as in Injury Tolerance (Unliving)")
    return fields | {"traits": traits}


def _regeneration(details: list[str]) -> dict[str, Any]:
    first, *others = details or [""]
    rate = next((rate for rate in RATES if _squeezed(rate) == _squeezed(first)), None)
    if not rate:
        raise ValueError("it needs its rate first, as in Regeneration (Fast)")
    limit = ", ".join(others)
    bar = re.fullmatch(r"(?i)(?:not|except|bane|barred)\b(.*)", limit)
    barred = types_named(bar[1]) if bar else frozenset()
    if limit and not barred:
        raise _not_understood(limit)
    return {"regeneration": rate, "regeneration_barred": barred}


def _vulnerability(rest: str) -> dict[str, Any]:
    factor = r"(?i)(?:wounding|damage)? ?(?:[x×*] ?([0-9.]+)|\b([0-9.]+) ?[x×](?![a-z]))"
    times = {before or after for before, after in re.findall(factor, rest)}
    words = (one.strip() for one in re.split(r"[()\[\],;:]", re.sub(factor, "", rest)))
    source = re.sub(r"(?i)^(to|from)\b ?", "", ", ".join(filter(None, words)))[:150]
    if not source or times not in ({"2"}, {"3"}, {"4"}):
        raise ValueError("it needs a source and × 2, 3 or 4, as in Vulnerability (Fire x2)")
    return {"vulnerabilities": {source: int(times.pop())}}


def _not_understood(words: str) -> ValueError:
    return ValueError(f"the rules cannot apply “{words}”")
