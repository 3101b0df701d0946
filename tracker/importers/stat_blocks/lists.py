"""The labelled lists: traits, skills, spells and equipment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from tracker.importers.findings import as_name
from tracker.importers.stat_blocks.attack_figures import GRENADE
from tracker.importers.stat_blocks.damage import START
from tracker.importers.stat_blocks.labels import SECTION, section_named
from tracker.importers.stat_blocks.page import FULL_STOP, Page, outside_brackets, parts_between
from tracker.importers.traits import SheetTrait
from tracker.model.sheet import Skill, Spell
from tracker.model.traits import Trait
from tracker.storage.sheet_input import attribute_of

Span = tuple[int, int]
_HEADING = (
    rf"(?<![\w/])(?=[A-Z])(?P<a>{SECTION})(?: ?\[[^\[\]]{{0,20}}\])? ?:"
    rf"|(?:(?<=[\n\v])|^)(?:[#•] )?(?P<b>{SECTION})(?! \(\d\d?\))(?: ?[\[(][^\[\]()]{{0,20}}[\])])?"
    r"(?::|(?=[\n\v]|$))"
)
# What begins something else, where a list lacks its full stop.
_SOMETHING_ELSE = (
    r"\s(?=(?:Dodge|Parry|Block|Move):? \d)(?<![,;] )(?<!Enhanced )"
    r"|\s(?=[A-Z][\w']{1,30}(?: [\w']{1,30})? \((?:[\w/ ]{2,30}-)?\d\d?\):)(?<![A-Z] )"
)
# As in "Notes: Carries two frag grenades (4d [2d] cr ex)".
_A_GRENADE = re.compile(
    r"\b(?:(?i:frag\w*|concussion|hand|stun|incendiary|plasma|[a-z]+\d+) )?"
    rf"{GRENADE} \((?={START})(?:[^()\n]|\([^()\n]{{0,20}}\)){{1,80}}\)"
)
_COST = r" ?[\[{][^\[\]{}a-z]{0,12}(?:pts?|points?)?[\]}]\*?"
_LEARNED = re.compile(
    r"(?P<name>[^\W\d].{0,120}?)(?: \([EAHV]{1,2}\))?"
    r"(?: \(?(?P<attribute>DX|IQ|HT|Will|Per)(?:[+-]\d\d?)?\)?)?"
    r" ?(?:[-\ufffd:@?] ?|(?<= )|\()(?P<level>\d\d?)\)?\**(?: \([^()]*\))?"
)


def _letters(name: str) -> str:
    """Without spaces, broken characters, or the ligatures that a PDF may have lost."""
    return re.sub(r"f[fil]", "", re.sub(r"[\s\ufffd-]", "", name)).lower()


_MENDED = {_letters(one.label): one.label for one in Trait}


@dataclass
class Lists:
    traits: list[SheetTrait] = field(default_factory=list)
    skills: list[Skill] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    # These wait for the scores and the body plan.
    natural_dr: list[Span] = field(default_factory=list)
    gear: list[Span] = field(default_factory=list)
    # What stands under Notes and the like, apart from any grenades.
    prose: list[Span] = field(default_factory=list)


def lists_in(page: Page, start: int) -> Lists:
    lists = Lists()
    for kind, heading, end in list(_sections(page, start)):
        if kind == "notes":
            page.note(heading.start(), end)
            grenades = [one.span() for one in _A_GRENADE.finditer(page.text, heading.end(), end)]
            lists.gear += grenades
            edges = [heading.end(), *chain(*grenades), end]
            lists.prose += zip(edges[::2], edges[1::2], strict=True)
            continue
        page.skip(*heading.span())
        if kind in ("scores", "attacks"):
            continue
        for span in _items(page, heading.end(), end, kind):
            if kind == "traits":
                _trait(page, span, lists)
            elif kind == "gear":
                lists.gear.append(span)
                page.skip(*span)
            else:
                _learned(page, span, kind, lists)
    return lists


def _sections(page: Page, start: int) -> Iterator[tuple[str, re.Match[str], int]]:
    # Only whether a line ends by choice matters to a heading.
    text = page.lined.replace("\r", " ")
    headings = [
        one
        for one in outside_brackets(_HEADING, text, start, len(text))
        if page.unread[one.end() - 1] != "\0" and not _ends_a_name(one, page)
    ]
    limits = [*(one.start() for one in headings[1:]), len(text)]
    for heading, limit in zip(headings, limits, strict=False):
        kind = section_named(heading["a"] or heading["b"]) or "notes"
        if re.match(r" ?\n•", text[heading.end() : heading.end() + 3]):
            stop = r"\n(?!•)"
        else:
            stop = r"\n" if kind == "notes" else rf"\n|{FULL_STOP}|{_SOMETHING_ELSE}"
        first = min(limit, heading.end() + 2)
        stops = outside_brackets(stop, page.text, first, limit)
        yield kind, heading, next((one.start() for one in stops), limit)


def _ends_a_name(heading: re.Match[str], page: Page) -> bool:
    """As in "Breath Weapon: 2d burn"."""
    before = page.unread[max(0, heading.start() - 30) : heading.start()]
    is_weapon = re.fullmatch(r"(?i)attack|weapon", heading["a"] or "")
    return bool(is_weapon and re.search(r"[A-Z][a-z]+ \Z", before))


def _items(page: Page, start: int, end: int, kind: str) -> list[Span]:
    separator = r"•|;|(?<=\])\s(?=[A-Z])"
    if not any(outside_brackets(";", page.text, start, end)):
        separator += rf"|,(?!\d| ?[Vv]ery\s?(?:,|$)| (?:DR|DB|Reach)\b| {START})"
        if not any(outside_brackets(",", page.text, start, end)):
            separator += r"|\v(?=[A-Z])"
    if kind in ("skills", "spells"):
        separator += r"|(?<=\d),\s(?=[A-Z])|(?<=\d)\s(?=[A-Z][a-z])"
    return list(parts_between(separator, page.lined.replace("\r", " "), start, end))


def _bare(page: Page, span: Span) -> str:
    return re.sub(r"^(?:and|or) ", "", re.sub(_COST, "", page.text[slice(*span)])).strip(" .")


def _trait(page: Page, span: Span, lists: Lists) -> None:
    text = _bare(page, span)
    if re.match(r"(?:DR|Damage Resistance):? ?\d", text):
        lists.natural_dr.append(span)
        page.skip(*span)
        return
    if len(text) > 150 or not re.search(r"[^\W\d]", text):
        return
    page.take(*span)
    text = re.sub(r",? [+-]\d{1,3}%", "", text)
    text = _MENDED.get(_letters(text), text)
    limit = re.search(r"(?i)limited, ([^;()]*)", text)
    lists.traits.append(SheetTrait(as_name(text), limit=limit[1] if limit else None))


def _learned(page: Page, span: Span, kind: str, lists: Lists) -> None:
    text = _bare(page, span)
    found = _LEARNED.fullmatch(text) if len(text) < 200 else None
    if not found:
        page.findings.skipped(f"“{as_name(text)}” has no level, and is kept in the notes")
        return
    page.take(*span)
    name, level = as_name(found["name"].strip(" -:")), int(found["level"])
    if kind == "spells":
        lists.spells.append(Spell(name=name, level=level))
    else:
        attribute = attribute_of(name, found["attribute"] or "")
        lists.skills.append(Skill(name=name, level=level, attribute=attribute))
