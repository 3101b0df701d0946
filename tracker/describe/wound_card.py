"""The tables of a wound card, with which a player can work out their own wounds."""

from typing import NamedTuple

from tracker.dice.damage import DamageType
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.rules import scale
from tracker.rules.anatomy import present_locations
from tracker.rules.armor import Threat, layers, protection
from tracker.rules.conditional import ConditionalInjury
from tracker.rules.guns import armor_as_dice
from tracker.rules.hit_points import hp_per_point, needed_to_cripple
from tracker.rules.injury import shock_from
from tracker.rules.systems import injury_system
from tracker.rules.wounding import damage_reduction, multiplier
from tracker.text import number, signed, spans

_MOST_STEPS = 4
_TYPES = [kind for kind in DamageType if kind is not DamageType.FATIGUE]


class CardRow(NamedTuple):
    cells: list[str]
    # The severity whose color the first cell takes.
    level: int | None = None


def wound_table(who: Combatant, rules: Switches) -> list[CardRow]:
    """Which damage gives which wound. The first row is the heading."""
    return _severities(who, rules) if rules.injury == "conditional" else _thresholds(who)


def location_table(who: Combatant, rules: Switches) -> list[CardRow]:
    """Each location's armor, what each type does there, and its wound so far."""
    armor = "DR / EP" if rules.uses_ep else "DR"
    rows = [CardRow(["Location", "Roll", armor, *_TYPES, "Crippled at", "Wounds"])]
    for location in present_locations(who):
        grade = injury_system(rules).wound_grade(who, who.wound(location.id))
        usual = protection(who, location, Threat(), rules).written(rules)
        bullet = Threat(DamageType.PIERCING)
        dice = armor_as_dice(layers(who.sheet, location, bullet, converted=False), bullet)
        cells = [
            location.name,
            spans(location.rolls),
            usual + f"\nguns: {dice}" * ("d" in dice and rules.guns == "armor_dice"),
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
    text = "Take DR off the damage; a figure in brackets replaces it for that type. "
    if rules.uses_ep:
        text += "What EP stops of an edged hit counts as crushing. "
    if rules.injury == "conditional":
        text += "Find what is left under Damage, then move the severity by the step "
        text += "for the location and type."
    else:
        text += "Multiply what is left by the figure for the location and type, and round down."
    if who.sheet.has(Trait.DIFFUSE):
        most = ("−5", "−4") if rules.injury == "conditional" else ("1", "2")
        text += f" Diffuse: but for area attacks, at most {most[0]} from imp and pi, "
        text += f"and {most[1]} from the rest."
    return text


def _severities(who: Combatant, rules: Switches) -> list[CardRow]:
    sheet, system = who.sheet, ConditionalInjury(rules)
    rows = [CardRow(["Severity", "Damage", "Shock", "Pain", "Days to heal"])]
    # The steps can lift damage that is too little to wound by itself.
    for severity in range(scale.SCRATCH - _MOST_STEPS, scale.SCRATCH):
        if damage := _damage_for(who, severity):
            rows.append(CardRow([f"No wound ({signed(severity)})", damage, "", "", ""]))
    for severity, row in scale.SEVERITIES.items():
        shock = shock_from(row.shock, sheet, sheet.body.core, DamageType.BURNING)
        cells = [
            scale.severity_name(severity),
            _damage_for(who, severity) or "by steps only",
            number(system.shock(sheet, [shock] if shock else [])),
            "–" if rules.pain_rule == "shock" else row.pain.label,
            number(row.days) if row.days else "never",
        ]
        rows.append(CardRow(cells, severity))
    return rows


def _damage_for(who: Combatant, severity: int) -> str | None:
    level = scale.robustness(who.sheet) + severity
    least, most = scale.least_points(level), scale.least_points(level + 1) - 1
    if severity == scale.DESTRUCTION:
        return f"{least} or more"
    return None if most < least else f"{least}–{most}" if most > least else str(least)


def _thresholds(who: Combatant) -> list[CardRow]:
    hp = who.sheet.hp
    return [
        CardRow(["What", "When"]),
        CardRow(["Shock", f"−1 per {hp_per_point(who.sheet)} of injury, up to −4"], scale.MINOR),
        CardRow(["Major wound", f"{hp // 2 + 1} or more in one hit"], scale.MAJOR),
        CardRow(["Reeling", f"at {(hp - 1) // 3} HP or less"], scale.REELING),
        CardRow(["Roll to stay conscious", "each turn at 0 HP or less"], scale.CRIPPLED),
        CardRow(
            ["Roll to stay alive", "at " + ", ".join(number(-n * hp) for n in range(1, 5))],
            scale.MORTAL,
        ),
        CardRow(["Dead", f"at {number(-5 * hp)}"], scale.FATAL),
    ]


def _effect(who: Combatant, location: Location, kind: DamageType, rules: Switches) -> str:
    times, reduction = multiplier(who.sheet, location, kind)[0], damage_reduction(who.sheet, kind)
    if rules.injury == "conditional":
        return signed(scale.steps(times) - scale.steps(reduction))
    return f"×{number(times / reduction)}"


def _other_armor(who: Combatant, location: Location, kind: DamageType, rules: Switches) -> str:
    """A second line for a type that meets other armor than cutting does."""
    usual, met = (protection(who, location, threat, rules) for threat in (Threat(), Threat(kind)))
    if met.dr == usual.dr and (met.ep == usual.ep or not kind.is_edged):
        return ""
    return f"\n({met.written(rules).replace(' ', '') if kind.is_edged else met.dr})"


def _crippled_at(who: Combatant, location: Location, rules: Switches) -> str:
    sheet = who.sheet
    if sheet.has(Trait.DIFFUSE) or not (location.role.is_appendage or location.role is Role.EYE):
        return ""
    if rules.injury == "hit_points":
        doubled = location.role.is_appendage and sheet.has(Trait.UNBREAKABLE_BONES)
        return str(needed_to_cripple(sheet, location) * (1 + doubled))
    system = ConditionalInjury(rules)
    return signed(next(one for one in scale.SEVERITIES if system.crippling(sheet, location, one)))
