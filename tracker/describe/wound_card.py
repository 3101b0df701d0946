"""The tables of a wound card, with which a player can work out their own wounds."""

from itertools import compress
from typing import NamedTuple

from tracker.describe.rolls import roll_name
from tracker.describe.terms import condition_name
from tracker.dice.damage import DamageType
from tracker.model.body import Location
from tracker.model.combatant import Combatant, Condition
from tracker.model.roll import AnyCheck, PainCheck, RollKind
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.rules.anatomy import present_locations
from tracker.rules.armor import Threat, layers, protection
from tracker.rules.guns import armor_as_dice
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Harm
from tracker.rules.owing import settled
from tracker.rules.wounding import damage_reduction, multiplier, vulnerability_to
from tracker.text import number, spans

_TYPES = [kind for kind in DamageType if kind is not DamageType.FATIGUE]


class CardRow(NamedTuple):
    cells: list[str]
    # The severity whose color the first cell takes.
    level: int | None = None


def wound_table(who: Combatant, rules: Switches) -> list[CardRow]:
    """Which damage gives which wound, and what follows. The first row is the heading."""
    system = injury_system(rules)
    heals = not who.sheet.has(Trait.UNHEALING)
    unhurt = Combatant(id=who.id, name=who.name, sheet=who.sheet, part_of=who.part_of)
    rows, dead = [], condition_name(Condition.DEAD, who.sheet).lower()
    for grade, when, harm, time_to_heal in system.thresholds(unhurt):
        harm = settled(unhurt, harm or Harm(grade))
        shock = system.shock(who.sheet, [harm.shock] if harm.shock and not harm.killed else [])
        pains = [check.pain.label for check in harm.checks if isinstance(check, PainCheck)]
        ends = dead if harm.killed else "dispersed" if harm.dispersed else ""
        rolls = [f"{_roll_name(check, who.sheet)} {check.target}" for check in harm.checks]
        follows = ", ".join(filter(None, [ends, *rolls]))
        cells = [grade.label, when, number(shock) if shock else "", "".join(pains), follows]
        rows.append(
            CardRow([*cells, "" if harm.killed or not heals else time_to_heal], grade.level)
        )
    used = [any(cells) for cells in zip(*(row.cells for row in rows), strict=True)]
    heading = CardRow(["Wound", "When", "Shock", "Pain", "Rolls", "Heals in"])
    return [CardRow(list(compress(row.cells, used)), row.level) for row in (heading, *rows)]


def location_table(who: Combatant, rules: Switches) -> list[CardRow]:
    """Each location's armor, what each type does there, and its wound so far."""
    armor = "DR / EP" if rules.uses_ep else "DR"
    rows = [CardRow(["Location", "Roll", armor, *_TYPES, "Crippled at", "Wounds"])]
    for location in present_locations(who):
        grade = injury_system(rules).wound_grade(who, who.wound(location.id))
        usual = protection(who, location, Threat(), rules).written(rules)
        bullet = Threat(DamageType.PIERCING)
        dice = armor_as_dice(layers(who, location, bullet, converted=False), bullet)
        if "d" in dice and rules.guns == "armor_dice":
            usual += f"\nguns: {dice}"
        cells = [
            location.name,
            spans(location.rolls),
            usual,
            *(
                _effect(who, location, kind, rules) + _other_armor(who, location, kind, rules)
                for kind in _TYPES
            ),
            _crippled_at(who, location, rules),
            grade.label if grade else "",
        ]
        rows.append(CardRow(cells))
    return rows


def instructions(who: Combatant, rules: Switches) -> str:
    system = injury_system(rules)
    text = "Take DR off the damage; a figure in brackets replaces it for that type. "
    if rules.uses_ep:
        text += "What EP stops of an edged hit counts as crushing. "
    text += system.how_to_use_card
    if who.sheet.has(Trait.INDEPENDENT_BODY_PARTS):
        text += " A limb or extremity bears its wound alone, with no shock, pain or roll; a cut "
        text += "that would cripple it severs it instead."
    if who.sheet.has(Trait.MISTY):
        text += " As mist, only area attacks hurt."
    if who.sheet.has(Trait.DIFFUSE):
        pointed, other = map(number, system.diffuse_limits)
        text += f" Diffuse: but for area attacks, at most {pointed} from imp and pi, "
        text += f"and {other} from the rest."
    return text


def _roll_name(check: AnyCheck, sheet: Sheet) -> str:
    """The grade of pain has a column of its own."""
    return "pain" if check.kind is RollKind.PAIN else roll_name(check, sheet)


def _effect(who: Combatant, location: Location, kind: DamageType, rules: Switches) -> str:
    times, reduction = multiplier(who.sheet, location, kind)[0], damage_reduction(who.sheet, kind)
    if kind is DamageType.TOXIC and who.sheet.has(Trait.MACHINE):
        return "none"
    weakness = vulnerability_to(who.sheet, kind)
    return injury_system(rules).multiplier_on_card(times, weakness, reduction)


def _other_armor(who: Combatant, location: Location, kind: DamageType, rules: Switches) -> str:
    """A second line for a type that meets other armor than cutting does."""
    usual, met = (protection(who, location, threat, rules) for threat in (Threat(), Threat(kind)))
    if met.dr == usual.dr and (met.ep == usual.ep or not kind.is_edged):
        return ""
    return f"\n({met.written(rules).replace(' ', '') if kind.is_edged else met.dr})"


def _crippled_at(who: Combatant, location: Location, rules: Switches) -> str:
    size = injury_system(rules).least_to_cripple(who.sheet, location)
    return "" if size is None else number(size)
