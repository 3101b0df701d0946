"""The one way to modify a number: every figure and every roll's target goes through `adjusted`."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from tracker.model.combatant import Combatant, Condition, Maneuver, Posture
from tracker.model.effect import Restraint
from tracker.model.term import Source, Term
from tracker.model.traits import Trait
from tracker.model.vocabulary import Stat

DEFENSES = (Stat.DODGE, Stat.PARRY, Stat.BLOCK)


class PostureRow(NamedTuple):
    attack: int
    defense: int
    # The share of Move that is left; None is one yard.
    move: Fraction | None


POSTURES = {
    Posture.STANDING: PostureRow(0, 0, Fraction(1)),
    Posture.CROUCHING: PostureRow(-2, 0, Fraction(2, 3)),
    Posture.KNEELING: PostureRow(-2, -2, Fraction(1, 3)),
    Posture.SITTING: PostureRow(-2, -2, Fraction(0)),
    Posture.CRAWLING: PostureRow(-4, -3, Fraction(1, 3)),
    Posture.PRONE: PostureRow(-4, -3, None),
}
_ALL_OUT = {
    Stat.DODGE: Maneuver.ALL_OUT_DODGE,
    Stat.PARRY: Maneuver.ALL_OUT_PARRY,
    Stat.BLOCK: Maneuver.ALL_OUT_BLOCK,
}
# Whatever modifies one of these modifies the number too.
_ALSO_REACHED_BY = {
    **dict.fromkeys(DEFENSES, Stat.DEFENSES),
    Stat.ATTACKS: Stat.DX,
    Stat.PER: Stat.IQ,
}


def adjusted(
    who: Combatant, stat: Stat | None, score: Term, *circumstances: Term
) -> tuple[Term, ...]:
    """The score, and each modifier to it. With no stat, it is someone else's score."""
    reaching = {stat, _ALSO_REACHED_BY.get(stat, stat)} if stat else set()
    terms = [score, *circumstances, *from_effects(who, *reaching)]
    if stat in DEFENSES:
        terms += _to_defense(who, stat)
    elif stat is Stat.MOVE:
        terms.append(_to_move(who, total(terms)))
    elif stat is Stat.HT:
        terms += _to_ht(who)
    return (score, *(term for term in terms[1:] if term.amount))


def can_retreat(who: Combatant) -> bool:
    is_held = who.is_stunned or who.is_restrained(Restraint.HELD)
    is_stuck = is_held or who.maneuver is Maneuver.MOVE_AND_ATTACK
    return not is_stuck and who.posture not in (Posture.SITTING, Posture.KNEELING)


def from_effects(who: Combatant, *affected: Stat) -> Iterator[Term]:
    for effect in who.effects:
        if amount := sum(effect.modifiers.get(one, 0) for one in affected):
            yield Term(Source.EFFECT, amount, effect.name)


def total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def _to_defense(who: Combatant, stat: Stat) -> Iterator[Term]:
    yield Term(Source.POSTURE, POSTURES[who.posture].defense, who.posture.value)
    if who.is_stunned:
        yield _for_restraint(who, -4, Restraint.STUNNED)
    elif who.is_(Condition.RECOVERING_FROM_STUN):
        yield Term(Source.RECOVERING_FROM_STUN, -4)
    if who.maneuver is _ALL_OUT[stat]:
        yield Term(Source.ALL_OUT_DEFENSE, 2)
    # Once it is known from whom, a retreat counts only in defenses against that attacker.
    if who.is_(Condition.RETREATING) and can_retreat(who) and not who.tactics.retreated_from:
        yield Term(Source.RETREAT, 3 if stat is Stat.DODGE else 1)


def _to_move(who: Combatant, move: int) -> Term:
    if who.is_stunned or who.is_restrained(Restraint.HELD):
        return _for_restraint(who, -move, Restraint.STUNNED, Restraint.HELD)
    if move < 0:
        return Term(Source.NO_LESS_THAN_ZERO, -move)
    share = POSTURES[who.posture].move
    if share == 0 or move == 0:
        left = 0
    else:
        left = 1 if share is None else max(1, math.floor(move * share))
    return Term(Source.POSTURE, left - move, who.posture.value)


def _for_restraint(who: Combatant, amount: int, *restraints: Restraint) -> Term:
    """Named for the effect that brings it, or else for plain stun."""
    names = who.restrained_by(*restraints)
    return Term(Source.EFFECT, amount, names[0]) if names else Term(Source.STUNNED, amount)


def _to_ht(who: Combatant) -> Iterator[Term]:
    if who.sheet.has(Trait.VERY_FIT):
        yield Term(Source.VERY_FIT, 2)
    elif who.sheet.has(Trait.FIT):
        yield Term(Source.FIT, 1)
