"""Getting through: what DR stops, what EP blunts, and what is left."""

from dataclasses import dataclass

from tracker.dice.damage import Damage, DamageType, Tag
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules.armor import Protection
from tracker.rules.modifiers import muscle
from tracker.rules.working import WorkingLine
from tracker.text import count, number


@dataclass(frozen=True)
class Penetration:
    stopped: int = 0
    blunt: int = 0
    through: int = 0
    trauma: int = 0
    breached: bool = False
    steps: tuple[WorkingLine, ...] = ()


def penetrate(basic: int, kind: DamageType, armor: Protection, rules: Switches) -> Penetration:
    stopped = min(basic, armor.dr)
    left = basic - stopped
    steps = [WorkingLine(f"DR {armor.dr} stops", str(stopped))] if armor.dr else []
    blunt = 0
    if kind.is_edged and armor.ep and left:
        if rules.edge_protection == "simplified" and left > armor.ep:
            steps.append(WorkingLine(f"{left} is more than EP {number(armor.ep)}, which gives way"))
        else:
            blunt = int(min(left, armor.ep))
            steps.append(WorkingLine(f"EP {number(armor.ep)} blunts", str(blunt)))
    through = left - blunt
    trauma = _trauma(basic, kind, armor, rules) if kind.is_impact else 0
    return Penetration(stopped, blunt, through, trauma, through > 0, tuple(steps))


def _trauma(basic: int, kind: DamageType, armor: Protection, rules: Switches) -> int:
    if rules.uses_ep:
        return min(basic, armor.dr) // 5 if rules.impact_trauma else 0
    if basic > armor.dr or armor.rigid_dr is None:
        return 0
    return max(0, basic - armor.rigid_dr) // (10 if kind.is_edged else 5)


def knockback(
    basic: int, damage: Damage, breached: bool, who: Combatant
) -> tuple[int, list[WorkingLine]]:
    shoves = damage.type is DamageType.CRUSHING or (
        damage.type is DamageType.CUTTING and not breached
    )
    per_yard = max(1, (muscle(who) or who.sheet.hp) - 2)
    yards = basic // per_yard if shoves and Tag.NO_KNOCKBACK not in damage.tags else 0
    label = f"Knockback, a yard per {per_yard}"
    if Tag.DOUBLE_KNOCKBACK in damage.tags:
        yards, label = yards * 2, f"{label}, doubled"
    return yards, [WorkingLine(label, count(yards, "yard"))] if yards else []
