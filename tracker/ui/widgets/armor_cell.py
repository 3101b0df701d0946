"""A location's armor as a table cell, with the pieces behind it as the tooltip."""

from tracker.describe.armor import changed_by_ep
from tracker.describe.effects import armor_layers
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules import guns
from tracker.rules.armor import Threat, layers, pieces_at, protection
from tracker.ui.widgets.cells import Cell

_USUAL = Threat()


def armor_heading(rules: Switches) -> str:
    return "DR / EP" if rules.uses_ep else "DR"


def armor_cell(
    who: Combatant,
    location: Location | None,
    rules: Switches,
    threat: Threat = _USUAL,
    as_dice: bool = False,
) -> Cell:
    armor = protection(who, location, threat, rules)
    text = armor.written(rules)
    lines = [
        f"Against {threat.type.label}",
        *(map(str, armor.steps) if armor.steps else ["No armor"]),
    ]
    if location:
        pieces = pieces_at(who, location, threat)
        if rules.uses_ep and (both := changed_by_ep(pieces, threat.type)):
            lines.append(both)
        if any(piece.variable for piece in pieces):
            text += "+"
        dice = guns.armor_as_dice(layers(who, location, threat, converted=False), threat)
        if dice and rules.guns == "armor_dice":
            lines.append(f"As dice, against guns: {dice}")
            text = dice if as_dice else text
    lines += (f"{one.name}: {one.dr} ({one.about})" for one in armor_layers(who))
    return Cell(text, "\n".join(lines))
