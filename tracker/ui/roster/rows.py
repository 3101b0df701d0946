"""What the roster's columns are, and what one combatant shows in them."""

from tracker.describe import overview
from tracker.describe.terms import penalty_reasons, reasons
from tracker.dice.damage import DamageType
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.encounter import Encounter
from tracker.model.vocabulary import Stat
from tracker.rules import status
from tracker.rules.armor import Threat, layers
from tracker.rules.guns import armor_as_dice
from tracker.rules.injury import injury_system
from tracker.rules.status import ExplainedNumber
from tracker.text import number, signed
from tracker.ui.widgets.armor_cell import armor_cell
from tracker.ui.widgets.cells import STRETCH, Cell, Row

COLUMNS = {
    "Combatant": 164,
    "RT": 36,
    "DR / EP": 62,
    "vs guns": 58,
    "Dodge": 50,
    "Parry": 44,
    "Block": 44,
    "Move": 43,
    "To DX": 57,
    "State": STRETCH,
}
HEADING_TIPS = {
    "RT": "Robustness Threshold, from HP. The higher it is, the less severe each wound",
    "DR / EP": "The torso's Damage Resistance and Edge Protection, against cutting",
    "DR": "The torso's Damage Resistance, against cutting",
    "vs guns": "The torso's armor as dice, which come off a gun's dice before they are rolled",
    "To DX": "And so to attacks: the worse of shock and pain, and any effects on DX",
}
_BULLET = Threat(DamageType.PIERCING)


def has_armor_dice(encounter: Encounter) -> bool:
    attacks = (one for who in encounter.combatants for one in (*who.sheet.attacks, who.last_attack))
    return encounter.rules.guns == "armor_dice" and any(one and one.gun for one in attacks)


def row_of(who: Combatant, encounter: Encounter, rolls_owed: int) -> Row:
    rules = encounter.rules
    tone = "muted" if status.why_out(who, rules) else "text"
    if who.is_(Condition.IN_RESERVE):
        tone = "faint"
    glance = overview.at_a_glance(who, rules, rolls_owed)
    penalty = status.penalty(who, rules)
    dice = armor_as_dice(layers(who, who.sheet.body.core, _BULLET, converted=False), _BULLET)
    return (
        Cell(who.name, f"{who.name} ({who.side})", tone, bold=who.id == encounter.turn),
        Cell(*injury_system(rules).measure(who), tone),
        armor_cell(who, who.sheet.body.core, rules)._replace(tone=tone),
        Cell(dice.removesuffix(" soft") or "–", dice, tone if dice else "faint"),
        _figure(status.defense(who, rules, Stat.DODGE), who),
        _figure(status.defense(who, rules, Stat.PARRY), who),
        _figure(status.defense(who, rules, Stat.BLOCK), who),
        _figure(status.move(who, rules), who),
        Cell(
            signed(penalty.value) if penalty.value else "",
            "\n".join(penalty_reasons(penalty, who)),
            "accent" if (penalty.value or 0) > 0 else "alarm",
        ),
        Cell(
            ", ".join(glance.in_full),
            "\n".join(glance.in_full),
            chips=glance.chips,
            vital_chips=glance.vital,
            important_chips=glance.important,
        ),
    )


def _figure(figure: ExplainedNumber, who: Combatant) -> Cell:
    tip = "\n".join(reasons(figure, who))
    if figure.value is None:
        return Cell("–", tip, "faint")
    return Cell(number(figure.value), tip, "alarm" if figure.is_lowered else "text")
