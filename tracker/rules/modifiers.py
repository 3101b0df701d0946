"""The one way to modify a number: every figure and every roll's target goes through `adjusted`."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from tracker.model.combatant import Combatant, Posture
from tracker.model.term import Source, Term
from tracker.model.vocabulary import RollKind, Stat
from tracker.rules.traits import trait_terms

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
# Whatever modifies one of these modifies the number too.
_ALSO_REACHED_BY = {
    **dict.fromkeys(DEFENSES, Stat.DEFENSES),
    Stat.ATTACKS: Stat.DX,
    Stat.PER: Stat.IQ,
}


def adjusted(
    who: Combatant,
    stat: Stat | None,
    score: Term,
    *circumstances: Term,
    kind: RollKind | None = None,
) -> tuple[Term, ...]:
    """The score, and each modifier to it. With no stat, it is someone else's score."""
    reaching: set[Stat | RollKind] = {stat, _ALSO_REACHED_BY.get(stat, stat)} if stat else set()
    by_kind = {kind} if kind else set()
    # Being Fit helps rolls of HT, but not its skills. Defenses and Move have their traits already.
    is_ht_skill = stat is Stat.HT and score.source is Source.SKILL
    for_traits = set() if is_ht_skill or stat in (*DEFENSES, Stat.MOVE) else reaching
    terms = (
        *circumstances,
        *from_effects(who, *reaching, *by_kind),
        *trait_terms(who.sheet, *for_traits, *by_kind),
    )
    return (score, *(term for term in terms if term.amount))


def from_effects(who: Combatant, *keys: Stat | RollKind) -> Iterator[Term]:
    """Effects of one name, as two holds on one victim are, count once."""
    for effect in {one.name: one for one in who.effects}.values():
        modifiers = effect.all_modifiers
        if modifiers and (amount := sum(modifiers.get(key, 0) for key in keys)):
            yield Term(Source.EFFECT, amount, effect.name)


def total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def muscle(who: Combatant) -> int:
    """The ST that damage, range and knockback go by, which being tired does not lower."""
    return max(min(1, who.sheet.st), who.sheet.st + total(from_effects(who, Stat.ST)))


def is_very_tired(combatant: Combatant) -> bool:
    return combatant.sheet.full_fp > 0 and 3 * combatant.fp < combatant.sheet.full_fp


def strength(combatant: Combatant) -> int:
    return math.ceil(muscle(combatant) / 2) if is_very_tired(combatant) else muscle(combatant)
