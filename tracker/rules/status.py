"""What a combatant can do right now: defenses, Move and penalty, derived from their state."""

import math
from enum import StrEnum, auto
from typing import NamedTuple

from tracker.model.combatant import Combatant, Condition, Maneuver
from tracker.model.switches import Switches
from tracker.model.term import Source, Term
from tracker.model.traits import Trait
from tracker.model.wound import Pain
from tracker.rules.injury import injury_system
from tracker.rules.modifiers import Stat, adjusted, total

_PAIN_PENALTIES = (0, 1, 2, 4, 6, 6)


class Hindrance(StrEnum):
    """Why a combatant takes no turns, or lacks a figure."""

    DEAD = auto()
    UNCONSCIOUS = auto()
    DISPERSED = auto()
    FLED = auto()
    CANNOT_ACT = auto()
    AGONY = auto()
    ALL_OUT_ATTACK = auto()
    NOT_ON_THE_SHEET = auto()


_OUT_BY = {
    Condition.DEAD: Hindrance.DEAD,
    Condition.UNCONSCIOUS: Hindrance.UNCONSCIOUS,
    Condition.DISPERSED: Hindrance.DISPERSED,
    Condition.FLED: Hindrance.FLED,
}


class ExplainedNumber(NamedTuple):
    """A number with the terms that add up to it, or why there is none to use."""

    terms: tuple[Term, ...] = ()
    # What it is when nothing is amiss.
    usual: int = 0
    hindrance: Hindrance | None = None
    # What does not count, since something worse does.
    outweighed: tuple[Term, ...] = ()

    @property
    def value(self) -> int | None:
        return None if self.hindrance else total(self.terms)

    @property
    def is_lowered(self) -> bool:
        return self.value is not None and self.value < self.usual


def why_out(combatant: Combatant, rules: Switches) -> Hindrance | None:
    """Why a combatant takes no turns, if so."""
    for condition, hindrance in _OUT_BY.items():
        if combatant.is_(condition):
            return hindrance
    if combatant.part_of and injury_system(rules).is_spent(combatant):
        return Hindrance.CANNOT_ACT
    return None


def why_helpless(combatant: Combatant, rules: Switches) -> Hindrance | None:
    in_agony = injury_system(rules).felt_pain(combatant) is Pain.AGONY
    helpless = in_agony and not combatant.sheet.has(Trait.HIGH_PAIN_THRESHOLD)
    return why_out(combatant, rules) or (Hindrance.AGONY if helpless else None)


def is_very_tired(combatant: Combatant) -> bool:
    return combatant.sheet.full_fp > 0 and 3 * combatant.fp < combatant.sheet.full_fp


def strength(combatant: Combatant) -> int:
    return math.ceil(combatant.sheet.st / 2) if is_very_tired(combatant) else combatant.sheet.st


def defense(combatant: Combatant, rules: Switches, which: Stat) -> ExplainedNumber:
    sheet = combatant.sheet
    source, score = {
        Stat.DODGE: (Source.DODGE, sheet.basic_dodge),
        Stat.PARRY: (Source.PARRY, sheet.parry),
        Stat.BLOCK: (Source.BLOCK, sheet.block),
    }[which]
    if score is None:
        return ExplainedNumber(hindrance=Hindrance.NOT_ON_THE_SHEET)
    if hindrance := why_helpless(combatant, rules):
        return ExplainedNumber(hindrance=hindrance)
    if combatant.maneuver is Maneuver.ALL_OUT_ATTACK:
        return ExplainedNumber(hindrance=Hindrance.ALL_OUT_ATTACK)
    terms = [Term(source, score)]
    if sheet.has(Trait.COMBAT_REFLEXES):
        terms.append(Term(Source.COMBAT_REFLEXES, 1))
    usual = total(terms)
    if which is Stat.DODGE:
        terms += _halvings(usual, combatant, rules)
    return ExplainedNumber(adjusted(combatant, which, *terms), usual)


def move(combatant: Combatant, rules: Switches) -> ExplainedNumber:
    sheet = combatant.sheet
    if hindrance := why_helpless(combatant, rules):
        return ExplainedNumber(hindrance=hindrance)
    terms = [Term(Source.MOVE, sheet.basic_move)]
    if sheet.has(Trait.FLYING_SWARM):
        terms = [Term(Source.FLYING_SWARM, math.floor(2 * sheet.basic_speed))]
    if sheet.has(Trait.MISTY):
        terms.append(_halving(Source.MISTY, total(terms)))
    usual = total(terms)
    terms += _halvings(usual, combatant, rules)
    return ExplainedNumber(adjusted(combatant, Stat.MOVE, *terms), usual)


def pain_penalty(combatant: Combatant, rules: Switches) -> int:
    sheet, pain = combatant.sheet, injury_system(rules).felt_pain(combatant)
    if combatant.is_(Condition.PAIN_MASTERED) and pain != Pain.AGONY:
        return 0
    if sheet.has(Trait.HIGH_PAIN_THRESHOLD):
        return -(_PAIN_PENALTIES[pain] // 2)
    return -_PAIN_PENALTIES[pain] * (2 if sheet.has(Trait.LOW_PAIN_THRESHOLD) else 1)


def penalty(combatant: Combatant, rules: Switches) -> ExplainedNumber:
    """The penalty to DX and IQ rolls: the worse of shock and pain."""
    if hindrance := why_helpless(combatant, rules):
        return ExplainedNumber(hindrance=hindrance)
    system = injury_system(rules)
    shock = Term(Source.SHOCK, system.shock(combatant.sheet, combatant.shocks))
    pain = Term(Source.PAIN, pain_penalty(combatant, rules), system.felt_pain(combatant))
    worse, milder = sorted((shock, pain), key=lambda term: term.amount)
    terms = adjusted(combatant, Stat.DX, Term(Source.DX, 0), worse)[1:]
    return ExplainedNumber(terms, outweighed=(milder,) if milder.amount else ())


def _halvings(value: int, combatant: Combatant, rules: Switches) -> list[Term]:
    terms = []
    if injury_system(rules).is_reeling(combatant):
        terms.append(_halving(Source.REELING, value))
    if is_very_tired(combatant):
        terms.append(_halving(Source.VERY_TIRED, value + total(terms)))
    return terms


def _halving(source: Source, value: int) -> Term:
    """What is lost when a value is halved and rounded up."""
    return Term(source, -(value // 2))
