"""A whole creature in words, as a stat block."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.describe.effects import armor_layers
from tracker.describe.traits import reminders
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.model.sheet import Sheet, Spell
from tracker.model.switches import Switches
from tracker.rules import status
from tracker.rules.anatomy import present_locations
from tracker.rules.armor import Threat, protection
from tracker.rules.modifiers import DEFENSES
from tracker.rules.status import ExplainedNumber
from tracker.text import capital, number, signed


class Line(NamedTuple):
    text: str
    # What it is about, to be shown first and in bold.
    lead: str = ""


def stat_block(who: Combatant, rules: Switches) -> dict[str, list[Line]]:
    """The lines under each heading, which may have none."""
    return {
        **scores(who, rules),
        "DR / EP" if rules.uses_ep else "DR": _armor(who, rules),
        **abilities(who.sheet),
        "Notes": [Line(text) for text in who.sheet.notes.strip().splitlines()],
    }


def scores(who: Combatant, rules: Switches) -> dict[str, list[Line]]:
    return {"Attributes": _attributes(who.sheet), "Defenses and Move": [_defenses(who, rules)]}


def abilities(sheet: Sheet) -> dict[str, list[Line]]:
    return {
        "Attacks, as on the sheet": [Line(_figures(one), one.name) for one in sheet.attacks],
        "Traits": _in_a_line(reminders(sheet)),
        "Skills": _in_a_line(f"{one.name} {number(one.level)}" for one in sheet.skills),
        "Spells": _in_a_line(map(_spell, sheet.spells)),
    }


def _in_a_line(items: Iterable[str]) -> list[Line]:
    text = " · ".join(items)
    return [Line(text)] if text else []


def _attributes(sheet: Sheet) -> list[Line]:
    return [
        Line(f"ST {sheet.st} · DX {sheet.dx} · IQ {sheet.iq} · HT {sheet.ht}"),
        Line(
            f"HP {sheet.hp} · Will {sheet.full_will} · Per {sheet.full_per} · "
            f"FP {sheet.full_fp or '–'} · Speed {sheet.basic_speed:g} · "
            f"SM {signed(sheet.sm) if sheet.sm else 0} · {sheet.body.name}"
        ),
    ]


def _defenses(who: Combatant, rules: Switches) -> Line:
    figures = {capital(which): status.defense(who, rules, which) for which in DEFENSES}
    figures["Move"] = status.move(who, rules)
    parts = [f"{name} {_standing(figure)}" for name, figure in figures.items()]
    if who.sheet.db:
        parts.append(f"Shield DB {who.sheet.db}")
    return Line(" · ".join(parts))


def _standing(figure: ExplainedNumber) -> str:
    if figure.value is None:
        return "–"
    if figure.is_lowered:
        return f"{number(figure.value)} (usually {figure.usual})"
    return number(figure.value)


def reload_time(attack: Attack) -> str | None:
    each = " a round" if attack.reloads_by_round else ""
    return None if attack.reload_seconds is None else f"{attack.reload_seconds} s{each}"


def least_strength(attack: Attack) -> str | None:
    """As the books print it."""
    mark = "‡" if attack.unreadies else "†" if attack.hands == 2 else ""
    return f"{attack.least_st}{mark}" if attack.least_st else None


def _figures(attack: Attack) -> str:
    parts = []
    if attack.skill is not None:
        parts.append(f"{attack.skill_name or 'Skill'} {number(attack.skill)}")
    parts.append(str(attack.damage) or "no damage")
    if attack.is_ranged:
        parts.append("gun" if attack.gun else "thrown" if attack.thrown else "ranged")
    figures = {
        "Reach": attack.reach or None,
        "Parry": attack.parry,
        "Block": attack.block,
        "Acc": attack.accuracy,
        "Range": attack.range,
        "RoF": attack.rof,
        "Shots": attack.shots,
        "Reload": reload_time(attack),
        "Rcl": attack.recoil,
        "Bulk": None if attack.bulk is None else number(attack.bulk),
        "ST": least_strength(attack),
        "FP": attack.fp_cost or None,
    }
    parts += [f"{name} {value}" for name, value in figures.items() if value is not None]
    return " · ".join(parts)


def _armor(who: Combatant, rules: Switches) -> list[Line]:
    places: dict[str, list[str]] = {}
    for location in present_locations(who):
        written = protection(who, location, Threat(), rules).written(rules)
        places.setdefault(written, []).append(location.name)
    # The commonest figure needs no list of its places.
    usual = max(places, key=lambda written: len(places[written]), default=None)
    lines = [Line(", ".join(names), one) for one, names in places.items() if one != usual]
    if usual:
        lines.append(Line("everywhere else" if lines else "everywhere", usual))
    lines += _in_a_line(piece.name for piece in who.sheet.armor if piece.worn)
    return lines + [Line(f"{one.dr} · {one.about}", one.name) for one in armor_layers(who)]


def _spell(spell: Spell) -> str:
    details = ", ".join(filter(None, [spell.cost and f"cost {spell.cost}", spell.duration]))
    named = f"{spell.name} {number(spell.level)}"
    return f"{named} ({details})" if details else named
