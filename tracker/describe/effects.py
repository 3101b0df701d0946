"""Effects, cover and worn armor, in words."""

from typing import NamedTuple

from tracker.model.armor import ArmorPiece
from tracker.model.combatant import Combatant
from tracker.model.effect import Effect, Restraint
from tracker.model.vocabulary import Stat
from tracker.rules.layers import COVER, worn_pieces
from tracker.text import capital, count, duration, signed

_CAPITALS = (Stat.ST, Stat.DX, Stat.IQ, Stat.HT, Stat.DR)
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


class Layer(NamedTuple):
    name: str
    # Its present DR, and its full DR where that is more.
    dr: str
    about: str


def affected_name(affected: Stat) -> str:
    return affected.upper() if affected in _CAPITALS else capital(affected)


def effect_label(effect: Effect) -> str:
    """Its name, and the time or the cycles that it has left."""
    left = time_left(effect)
    return f"{effect.name} ({left})" if left else effect.name


def time_left(effect: Effect) -> str:
    if effect.seconds:
        return duration(effect.seconds)
    return count(effect.cycle.times, "cycle") if effect.cycle and effect.cycle.times else ""


def what_it_does(effect: Effect) -> str:
    parts = [f"{affected_name(one)} {signed(amount)}" for one, amount in effect.modifiers.items()]
    parts += (words for one, words in _RESTRAINTS.items() if one in effect.restraints)
    if cycle := effect.cycle:
        resist = "" if cycle.resist is None else f"resisted by HT{signed(cycle.resist)}"
        often = f"every {duration(cycle.seconds_apart)}" if cycle.times != 1 else ""
        parts += [" ".join(filter(None, [str(cycle.damage or ""), often])), resist]
    return ", ".join(filter(None, [*parts, _UNTIL[effect.until]]))


def armor_layers(who: Combatant) -> list[Layer]:
    """Cover, force fields, and whatever has worn down."""
    pieces = [who.cover.but(id=COVER)] if who.cover else []
    pieces += (one for one in who.sheet.armor if one.force_field and one.worn)
    by_id = {one.id: one for one in (*pieces, *(piece for piece, _ in worn_pieces(who)))}
    return [_layer(who, piece) for piece in by_id.values()]


def _layer(who: Combatant, piece: ArmorPiece) -> Layer:
    lost, about = who.wear.get(piece.id, 0), []
    if piece.id == COVER:
        places = [one.name for one in who.sheet.body.locations if piece.covers(one)]
        about.append("every location" if piece.locations is None else ", ".join(places))
    if piece.force_field:
        about.append("force field")
    if piece.wear:
        about.append(piece.wear.replace("_", "-"))
    if lost:
        about.append("worn down")
    dr = f"DR {piece.lowered(lost).dr} of {piece.dr}" if lost else f"DR {piece.dr}"
    return Layer(piece.name, dr, ", ".join(about))


def armor_labels(who: Combatant) -> list[str]:
    worn = {one.piece.id: one for one in worn_pieces(who)}
    labels = [f"{who.cover.name} DR {who.cover.dr}"] if who.cover and COVER not in worn else []
    return labels + [
        f"{piece.name} DR {max(0, piece.dr - points)}/{piece.dr}" for piece, points in worn.values()
    ]
