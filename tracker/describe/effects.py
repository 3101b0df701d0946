"""Effects, cover and worn armor, in words."""

from tracker.model.combatant import Combatant
from tracker.model.effect import Affected, Effect, Restraint
from tracker.rules.layers import COVER, worn_pieces
from tracker.text import capital, count, duration, signed

_CAPITALS = (Affected.DX, Affected.IQ, Affected.HT, Affected.DR)
_RESTRAINTS = {
    Restraint.STUNNED: "as stunned",
    Restraint.SURPRISED: "rolls IQ to recover",
    Restraint.PARALYZED: "prone, with no defenses",
    Restraint.HELD: "Move 0, no retreat",
    Restraint.IN_RESERVE: "takes no turns, and is hit by no blast and not shown to the players",
    Restraint.NO_WEAPON_ARM: "cannot use the weapon arm",
    Restraint.LOSES_TURN: "takes no turn",
}
_UNTIL = {"removed": "", "fight": "until the fight ends", "next_turn": "until the next turn"}


def affected_name(affected: Affected) -> str:
    return affected.upper() if affected in _CAPITALS else capital(affected)


def effect_label(effect: Effect) -> str:
    """Its name, and the time or the cycles that it has left."""
    if effect.seconds:
        return f"{effect.name} ({duration(effect.seconds)})"
    if effect.cycle and effect.cycle.times:
        return f"{effect.name} ({count(effect.cycle.times, 'cycle')})"
    return effect.name


def what_it_does(effect: Effect) -> str:
    parts = [f"{affected_name(one)} {signed(amount)}" for one, amount in effect.modifiers.items()]
    parts += (words for one, words in _RESTRAINTS.items() if one in effect.restraints)
    if cycle := effect.cycle:
        resist = "" if cycle.resist is None else f"resisted by HT{signed(cycle.resist)}"
        often = f"every {duration(cycle.seconds_apart)}" if cycle.times != 1 else ""
        parts += [" ".join(filter(None, [cycle.damage, often])), resist]
    return ", ".join(filter(None, [*parts, _UNTIL[effect.until]]))


def armor_labels(who: Combatant) -> list[str]:
    worn = {one.piece.id: one for one in worn_pieces(who)}
    labels = [f"{who.cover.name} DR {who.cover.dr}"] if who.cover and COVER not in worn else []
    return labels + [
        f"{piece.name} DR {max(0, piece.dr - points)}/{piece.dr}" for piece, points in worn.values()
    ]
