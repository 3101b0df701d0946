"""A weapon's figures, from the texts in which both programs keep them.

Each reads what it can of an odd form, and gives None for the rest.
"""

import re
from typing import Any

from tracker.importers.findings import as_score

_YARDS_IN_A_MILE = 1760
_FARTHEST = 999_999_999


def first_number(text: str) -> int | None:
    """Without a slug's recoil or a giant's bulk, which come second."""
    found = re.match(r"\s*([+-]?[0-9]{1,9})", text.replace(",", ""))
    return int(found[1]) if found else None


def score(text: str) -> int | None:
    found = first_number(text)
    return None if found is None or found < 0 else as_score(found)


def accuracy(text: str) -> dict[str, Any]:
    scope = re.search(r"[0-9]\+([0-9]{1,2})", text)
    return {"accuracy": score(text), "scope": int(scope[1]) if scope else 0}


def level(number: float | None) -> int | None:
    """Both programs write 0 for a skill that cannot be used."""
    return int(min(number, 999)) if number and number >= 1 else None


def bulk(text: str) -> int | None:
    found = first_number(text)
    return None if found is None else max(-99, min(found, 99))


def defense(text: str, reflexes: bool) -> int | None:
    """The files count Combat Reflexes in, and so do our rules."""
    found = level(first_number(text))
    return None if found is None else found - reflexes


def parry(text: str, reflexes: bool) -> str | None:
    found, mark = defense(text, reflexes), re.search(r"[0-9] ?([UF])", text.upper())
    return None if found is None else f"{found}{mark[1] if mark else ''}"


def reach(text: str) -> str:
    return text[:40] if re.search(r"[0-9]|\b[Cc]\b", text) else ""


def yards(text: str, st: int) -> str | None:
    """From "half/maximum". A minimum before the maximum is left out."""
    unit = _YARDS_IN_A_MILE if re.search(r"mi(les?)?\b", text) else 1

    def distance(part: str) -> float:
        found = re.findall(r"[0-9]*\.?[0-9]+", part.replace(",", ""))
        times = st if re.search(r"[x×]\s*[0-9.]", part) else 1
        return round(min(float(found[-1][:20]) * times * unit, _FARTHEST), 3) if found else 0

    half, _, maximum = text.rpartition("/")
    if not distance(maximum):
        return None
    return "/".join(f"{one:.12g}" for one in (distance(half), distance(maximum)) if one)


def rate_of_fire(text: str) -> str | None:
    """The fastest of its modes."""
    modes = re.findall(r"([1-9][0-9]*)(?:\s*[x×]\s*([1-9][0-9]*))?", text.replace(",", ""))
    if not modes:
        return None
    fastest = max(modes, key=lambda mode: int(mode[0]))
    return "x".join(str(min(int(one), 9999)) for one in fastest if one)


def recoil(text: str) -> float | None:
    return 0.5 if re.match(r"\s*0?\.5\b", text) else score(text) or None


def strength(text: str) -> str:
    """Without the marks for a bipod, a mount or a rest."""
    return "".join(re.findall(r"^[1-9][0-9]{0,2}", text.strip()) + re.findall("[†‡]", text)[:1])


def ammunition(text: str) -> dict[str, Any]:
    """The fields for the shots, with any in the chamber, and for the time to load them."""
    held = re.match(r"\s*([0-9]{1,9})(?:\+([0-9]{1,9}))?", text.replace(",", ""))
    shots = as_score(int(held[1]) + int(held[2] or 0)) if held else 0
    is_loaded = shots or text.lstrip().upper().startswith("T")
    reload = re.search(r"\(([0-9]{1,9})(i?)", text) if is_loaded else None
    return {
        "shots": shots or None,
        "chambered": as_score(int(held[2] or 0)) if held else 0,
        "reload_seconds": as_score(int(reload[1])) if reload else None,
        "reloads_by_round": bool(reload and reload[2]),
    }
