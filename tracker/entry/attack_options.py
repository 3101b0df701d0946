"""The words that say how an attack is made, such as `deceptive 2` or `@10`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from tracker.dice.damage import TYPE_WORDS
from tracker.dice.parser import tidy
from tracker.errors import InputError
from tracker.model.base import explain
from tracker.model.body import LARGE_AREA
from tracker.model.exchange import RANDOM, AttackOptions

_LEAST_LETTERS = 3
_WORSE_THAN_A_SHORT_NAME = 2
_WORDS: dict[str, tuple[str, object]] = {
    **{way: ("all_out", way) for way in ("determined", "strong", "double")},
    **{name: (name, True) for name in ("telegraphic", "rapid", "move", "braced", "chink")},
    **{facing: ("facing", facing) for facing in ("side", "behind")},
    **dict.fromkeys((RANDOM, "random", "rnd"), ("location", RANDOM)),
    "area": ("location", LARGE_AREA),
    "deceptive": ("deceptive", 1),
}


class Option(NamedTuple):
    field: str
    value: object
    # How many words it took, and how readily it gives way to another meaning of them.
    length: int = 1
    doubt: int = 0


def split_words(text: str) -> list[str]:
    spaced = re.sub(r"(?=[@?])|(?<=\?)|,(?![0-9])", " ", tidy(text))
    return re.sub(r"@\s+", "@", spaced).split()


def leading_option(words: Sequence[str]) -> Option | None:
    word = words[0]
    if found := re.fullmatch(r"@([0-9]{1,6}(?:\.[0-9]{1,3})?)(?:yds?|y)?", word):
        return Option("yards", float(found[1]))
    if re.fullmatch(r"x[0-9]{1,4}", word):
        return Option("shots", int(word[1:]))
    if re.fullmatch(r"[+-][0-9]{1,2}", word):
        return Option("modifier", int(word))
    if re.fullmatch(r"[0-9]{1,3}", word):
        return Option("points", int(word), doubt=_WORSE_THAN_A_SHORT_NAME)
    if word in TYPE_WORDS:
        return Option("damage_type", TYPE_WORDS[word], doubt=_WORSE_THAN_A_SHORT_NAME)
    stem = word.rstrip("0123456789")
    begun = [name for name in _WORDS if name.startswith(stem) and len(stem) >= _LEAST_LETTERS]
    names = [stem] if stem in _WORDS else begun
    if len(names) != 1 or (stem != word and names != ["deceptive"]):
        return None
    option = Option(*_WORDS[names[0]], doubt=0 if stem in _WORDS else 1)
    if stem != word:
        return option._replace(value=int(word[len(stem) :][:3]))
    if names == ["deceptive"] and re.fullmatch(r"[0-9]{1,2}", "".join(words[1:2])):
        return option._replace(value=int(words[1]), length=2)
    return option


def combined(options: Sequence[Option]) -> AttackOptions:
    fields: dict[str, object] = {}
    for option in options:
        if option.field == "modifier":
            fields["modifier"] = sum(
                int(str(one.value)) for one in options if one.field == "modifier"
            )
        elif fields.setdefault(option.field, option.value) != option.value:
            name = {"all_out": "kind of All-Out Attack", "yards": "range"}.get(option.field)
            raise InputError(f"The {name or option.field} is given twice")
    try:
        return AttackOptions.model_validate(fields)
    except ValidationError as error:
        raise InputError(explain(error)) from None


def read_options(text: str) -> list[Option]:
    """For a field that takes nothing but options."""
    words, options = split_words(text), []
    while words:
        if not (option := leading_option(words)):
            raise InputError(f"“{words[0]}” is not an option, such as deceptive 2, @10, x3 or -2")
        options.append(option)
        words = words[option.length :]
    return options
