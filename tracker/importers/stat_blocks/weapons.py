"""Attacks: a name, perhaps a skill, damage, and then the weapon's figures."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from tracker.importers import weapon_figures
from tracker.importers.findings import as_name
from tracker.importers.stat_blocks.damage import START, Printed, damage_at
from tracker.importers.stat_blocks.labels import score_named
from tracker.importers.stat_blocks.page import TAKEN, Page
from tracker.model.attack import Attack

_SKILL = (
    r"\((?:(?P<skill_name>[A-Za-z][\w/' -]{1,40}?(?: \([\w ]{1,30}\))?)[- :]{1,2})?"
    r"(?P<skill>\d\d?)\*?(?:[,;/ ][^()]{0,40})?\)"
)
_LEAD = r"(?:(?i:damage|dmg|dam)\b:? ?)?"
_FIGURE_NAMES = r"reach|range|acc(?:uracy)?|rof|shots|rcl|recoil|bulk|parry|block|1/2d|max"
_HEAD = re.compile(
    rf"(?<=[^\s\0]) ?{_SKILL}(?: ?:| ?[-,]? ?(?={_LEAD}{START}))"
    rf"|(?<=[A-Za-z)])(?:[ -]|: |,? (?i:skill):? | ?@ ?)(?P<bare>\d\d?)"
    rf"(?: ?[-,:;] ?| (?=\D|\dd)| ?\()(?={_LEAD}{START})"
    rf"|(?<=[A-Za-z)])(?: ?:| -|,| ?\()? ?(?={_LEAD}{START})"
)
_REACH = r"(?:C|\d\d?)(?![\w])\*?"
_FIGURES = {
    "reach": rf"reach:? ({_REACH}(?:(?:, ?| ?- ?|/){_REACH}){{0,4}})",
    "parry": r"parry:? (\d\d?[UF]?)\b",
    "block": r"block:? (\d\d?)\b",
    "accuracy": r"acc(?:uracy)?\.?:? ?(\d\d?)(?:\+\d)?",
    "range": r"range:? ((?:x?\d[\d,.]{0,8} ?/ ?)?x?\d(?:[\d,.]{0,8}\d)?)(?: yards| yds)?",
    "half": r"1/2D:? (\d(?:[\d,]{0,8}\d)?)",
    "max": r"\bmax(?:imum)?(?: range)?:? (\d(?:[\d,]{0,8}\d)?)",
    "rof": r"rof:? (\d{1,3}(?: ?x ?\d{1,3})?)",
    "shots": r"shots:? ((?:T|\d{1,4}(?:\+\d)?)(?: ?\(\d{1,3}i?\))?)",
    "recoil": r"(?:rcl|recoil):? (\d\d?)",
    "bulk": r"bulk:? (-?\d\d?)",
    "fp_cost": r"costs (\d\d?) FP",
    "skill": r"\bskill:? ?(\d\d?)\b",
}
_OTHER_WEAPON = r"(?:[A-Za-z]{3,20} ){1,2}\("
_ANOTHER_MODE = re.compile(
    rf"(?:\bor (?:{_OTHER_WEAPON})?|/ ?|[,;] |(?<=\. )(?=(?i:sw|thr)))(?={START})"
)
_NO_NAME = re.compile(
    rf"(?i)(?:{_FIGURE_NAMES}|or|and|plus|follow.?up|linked|variant|swing|sw|thrust|thr|poison)\b"
    r"[ \dC,-]*"
)
_PROSE = re.compile(
    r"\b(?:has|have|is|are|takes?|does|do|deals?|inflicts?|suffers?|causes?|for|to|it|they|can"
    r"|loses?|heals?|regains?|gets?|in|by|at|an?|up|after|every|within)\b"
)
_ROW = re.compile(
    r"(?<=[\n\v])(?P<name>[^;:\n\v]{2,60})[;:] (?:(?P<usage>[A-Za-z ]{2,30})[;,] )?"
    r"(?:Skill )?(?:Level|Lvl):? (?P<level>\d\d?)[;,] (?=[^\n\v]{0,80}Damage)"
    r"(?:[^\n\v]|(?<=[;,])\v){1,300}"
)
_ABOUT_ARMOR = r"(?i)armou?r divisor|(?:ignor|bypass)(?:es|ing) (?:\w+ )?(?:DR|armou?r)"
_GUN = r"(?i)pistol|rifle|guns?\b|musket|revolver|magnum|carbine|\bsmg\b|blaster|laser|beam weapons"


class _Head(NamedTuple):
    start: int
    end: int
    name: str
    skill: int | None = None
    skill_name: str = ""


def attacks_in(page: Page, start: int, st: int) -> list[Attack]:
    """Those in whatever has not been read yet."""
    heads: list[_Head] = []
    for found in _HEAD.finditer(page.unread, start):
        earliest = _end_of_figures(page, heads[-1].end, found.start()) if heads else start
        head = _head(page, found, earliest)
        # As in "Weapon (12): Axe, 2d cut".
        is_its_damage = head and heads and head.skill is None and head.start <= heads[-1].end + 1
        if head and not is_its_damage:
            heads.append(head)
    attacks = []
    for head, limit in zip(
        heads, [*(one.start for one in heads[1:]), len(page.text)], strict=False
    ):
        body = re.compile(r"\s?[^\0\n]{0,800}").match(page.unread, head.end, limit)
        attacks += _attacks(page, head, body.end() if body else head.end, st)
    return attacks


def listed_weapons(page: Page, start: int, st: int) -> list[Attack]:
    """Rows such as "Rapier; Thrust; Level 15; Parry 11F; Damage 1d imp; Reach 1"."""
    attacks = []
    for row in _ROW.finditer(page.lined.replace("\r", "\v"), start):
        if TAKEN in page.unread[row.start() : row.end()]:
            continue
        name = f"{row['name']} ({row['usage']})" if row["usage"] else row["name"]
        head = _Head(row.start(), row.end("level"), as_name(name), int(row["level"]))
        attacks += _attacks(page, head, row.end(), st)
    return attacks


def carried_weapon(page: Page, start: int, name_end: int, end: int, st: int) -> list[Attack]:
    """An item of equipment, such as "Hatchet (Reach 1, 1d+2 cut)"."""
    head = _Head(start, name_end, as_name(page.text[start:name_end].strip(" ,:-")))
    return _attacks(page, head, end, st)


def _end_of_figures(page: Page, start: int, end: int) -> int:
    """So that the next name does not begin with the C of "Reach C"."""
    start = max(start, end - 300)
    text = page.unread[start : end + 12]
    ends = [one.end() for each in _FIGURES.values() for one in re.finditer(each, text, re.I)]
    for found in re.finditer(START, text):
        if found.start() < end - start and (printed := damage_at(text, found.start(), len(text))):
            ends.append(printed.end)
    return start + max(ends, default=0)


def _head(page: Page, found: re.Match[str], earliest: int) -> _Head | None:
    end = found.start()
    earliest = max(earliest, end - 90)
    words = re.search(
        r"(?:[^\0\n•#.,;:()]|\.(?=\w)|, (?=\.?\d+(?:mm|G)?\b)|\([^()\0\n]*\))+\Z",
        page.unread[earliest:end],
    )
    if not words:
        return None
    start, skill = earliest + words.start(), found["skill"] or found["bare"]
    lines = list(re.finditer(r"\v(?=[A-Z])", page.lined[start:end]))
    if lines and not page.text[start : start + lines[-1].start()].strip().istitle():
        start += lines[-1].end()
    phrase = page.text[start:end]
    opens_a_statement = words.start() > 0 or page.unread[max(0, start - 1)] in "\0\n"
    if found["skill"] and (len(phrase.split()) > 7 or phrase.lstrip()[:1].islower()):
        title = re.search(r"[A-Z][\w'-]*(?: (?:or |of |and )?[A-Z][\w'-]*)*(?: [a-z]+)?\Z", phrase)
        start += title.start() if title else 0
    name = page.text[start:end].strip(" -,")
    if not re.search(r"[^\W\d]", name):
        return None
    if not found["skill"]:
        is_listed = opens_a_statement and re.search(r"[\0\n•] ?\Z", page.unread[:start][-2:])
        is_name = (name[0].isupper() or is_listed) and len(name.split()) <= 5
        is_aside = re.search(r"\([^()]*\Z", page.unread[max(0, start - 60) : start])
        if (
            not is_name
            or is_aside
            or _PROSE.search(name.partition("(")[0])
            or _NO_NAME.fullmatch(name)
        ):
            return None
        if re.fullmatch(r"(?i)damage|dmg", name):
            is_continued = re.search(r"[,;] ?\Z|\): ?[^\0\n]*\Z", page.unread[:start][-80:])
            if is_continued and not is_listed:
                return None
            name = "Attack"
        elif score_named(name) not in (None, "sense"):
            return None
    skill_name = found["skill_name"] or ""
    # In "Roar (Resist HT-3)" and "Ram (DX-2)", the figure is a modifier.
    if skill and int(skill) < 7 and re.search(r"\b(?:ST|DX|IQ|HT|Will|Per)$", skill_name):
        page.guess(*found.span(), f"{name}: {skill_name}-{skill} is no skill level")
        page.note(start, found.end())
        skill, skill_name = None, ""
    return _Head(
        end - len(page.text[start:end].lstrip(" -,")),
        found.end(),
        as_name(re.sub(r"(?i)^or | (?:damage|dmg|swing|sw|thrust|thr)$", "", name)),
        int(skill) if skill else None,
        "" if skill_name.lower() == "skill" else skill_name,
    )


def _modes(text: str, start: int, end: int) -> list[tuple[int, Printed]]:
    first = re.compile(START).search(text, start, end)
    # Dice that come after a clause of prose are some effect, and not the attack's damage.
    if not first or _PROSE.search(
        re.sub(r"\b(?:does|deals|for)\b", "", text[start : first.start()])
    ):
        return []
    modes: list[tuple[int, Printed]] = []
    at = first.start()
    while len(modes) < 6 and (printed := damage_at(text, at, end)):
        # As in "2d toxic, or 1d if resisted".
        if modes and modes[0][1].type and not printed.type:
            break
        modes.append((at, printed))
        another = _ANOTHER_MODE.search(text, printed.end, end)
        between = text[printed.end : another.start()] if another else ""
        if not another or _PROSE.search(between) or between.count("(") > between.count(")"):
            break
        at = another.end()
    return modes


def _attacks(page: Page, head: _Head, end: int, st: int) -> list[Attack]:
    text = page.unread
    modes = _modes(text, head.end, end)
    page.take(head.start, head.end)
    starts = [head.end, *(at for at, _ in modes[1:]), end]
    figures = [_figures(page, text, *span) for span in pairwise(starts)]
    shared = {name: value for one in reversed(figures) for name, value in one.items()}
    base = Attack(name=head.name, skill=head.skill, skill_name=head.skill_name)
    attacks = [] if modes else [_with_figures(base, shared, st)]
    types = [printed.type for _, printed in modes]
    for (at, printed), own in zip(modes, figures, strict=False):
        page.take(at, printed.end)
        if printed.is_broken:
            page.guess(at, printed.end, f"{head.name}: a broken character is taken for a minus")
        if not printed.type:
            page.guess(at, printed.end, f"{head.name}: the type of its damage is left blank")
        usage = printed.type if len(set(types)) == len(types) else printed.mode or printed.text
        name = as_name(f"{head.name} ({usage or printed.text})") if modes[1:] else head.name
        attacks.append(_with_figures(base.but(name=name, damage=printed.text), shared | own, st))
    left = re.sub(r"(?i)\b(?:or|damage|dmg|ranged|melee|thrown)\b", "", page.unread[head.end : end])
    if re.search(r"[^\W\d]{2}", left):
        page.note(head.start, end)
        if modes and re.search(START, re.sub(r"\([^()]*\)", "", left)):
            page.findings.skipped(f"{head.name}: it has further dice, which are in the notes")
        if modes and (aside := re.search(_ABOUT_ARMOR, left)):
            page.findings.skipped(f"{head.name}: “{aside[0]}” is not applied, and is in the notes")
    page.skip(head.start, end)
    return attacks


def _figures(page: Page, text: str, start: int, end: int) -> dict[str, str]:
    figures = {}
    for name, pattern in _FIGURES.items():
        found = re.compile(pattern, re.IGNORECASE).search(text, start, end)
        if found and not _PROSE.search(text[start : found.start()].rpartition(".")[2][-12:]):
            figures[name] = found[1]
            page.take(*found.span())
    if word := re.search(r"(?i)\b(thrown|ranged)\b", text[start:end].partition(". ")[0]):
        figures[word[1].lower()] = word[1]
    return figures


def _with_figures(attack: Attack, figures: dict[str, str], st: int) -> Attack:
    def given(name: str) -> str:
        return figures.get(name, "")

    fields: dict[str, Any] = {
        name: weapon_figures.score(given(name)) for name in ("block", "accuracy", "recoil")
    }
    fields["shots"], fields["reload_seconds"] = weapon_figures.ammunition(given("shots"))
    attack = attack.but(
        skill=attack.skill or weapon_figures.score(given("skill")),
        reach=given("reach").upper().replace(" ", ""),
        parry=given("parry") or None,
        range=weapon_figures.yards(given("range") or f"{given('half')}/{given('max')}", st),
        rof=weapon_figures.rate_of_fire(given("rof")),
        bulk=weapon_figures.bulk(given("bulk")),
        fp_cost=int(given("fp_cost") or 0),
        **fields,
    )
    thrown = bool(given("thrown") or given("shots")[:1] == "T" or "throw" in attack.name.lower())
    is_firearm = re.search(_GUN, f"{attack.name} {attack.skill_name}") and not attack.reach
    gun = bool(is_firearm and not re.search(r"(?i)butt|whip|blowgun|crossbow| cr$", attack.name))
    ranged = figures.keys() & {"ranged", "range", "max", "accuracy", "rof", "shots"}
    return attack.but(gun=gun, thrown=thrown, ranged=bool(ranged or gun or thrown))
