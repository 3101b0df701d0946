"""What a combatant can do right now: defenses, Move and penalty, derived from their state."""

import math
from enum import StrEnum, auto
from typing import NamedTuple

from tracker.model.combatant import Combatant, Condition, Maneuver
from tracker.model.switches import Switches
from tracker.model.term import Source, Term
from tracker.model.traits import Trait
from tracker.model.wound import Pain
from tracker.rules.anatomy import cannot_stand, has_lost_arm, is_out_of_use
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
    COLLAPSED = auto()
    MORTALLY_WOUNDED = auto()
    YIELDED = auto()
    ARM_LOST = auto()
    DOING_NOTHING = auto()
    ALL_OUT_ATTACK = auto()
    NOT_ON_THE_SHEET = auto()


_HELPLESS_BY = {
    Condition.DEAD: Hindrance.DEAD,
    Condition.UNCONSCIOUS: Hindrance.UNCONSCIOUS,
    Condition.DISPERSED: Hindrance.DISPERSED,
    Condition.TOO_TIRED_TO_ACT: Hindrance.COLLAPSED,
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


def why_helpless(combatant: Combatant, rules: Switches) -> Hindrance | None:
    """Why a combatant has neither turns nor defenses, if so."""
    for condition, hindrance in _HELPLESS_BY.items():
        if combatant.is_(condition):
            return hindrance
    system = injury_system(rules)
    if system.mortal_wound_fells and (combatant.dying or combatant.is_(Condition.STABILIZED)):
        return Hindrance.MORTALLY_WOUNDED
    core = combatant.sheet.body.core
    if combatant.part_of and (system.is_spent(combatant) or is_out_of_use(combatant, core)):
        return Hindrance.CANNOT_ACT
    return None


def why_out(combatant: Combatant, rules: Switches) -> Hindrance | None:
    """Why a combatant takes no turns, if so."""
    has_yielded = combatant.is_(Condition.YIELDED)
    return why_helpless(combatant, rules) or (Hindrance.YIELDED if has_yielded else None)


def is_in_agony(combatant: Combatant, rules: Switches) -> bool:
    """With High Pain Threshold, Agony is only a penalty."""
    pain = injury_system(rules).felt_pain(combatant)
    return pain is Pain.AGONY and not combatant.sheet.has(Trait.HIGH_PAIN_THRESHOLD)


def is_down(combatant: Combatant, rules: Switches) -> bool:
    """Whether they must lie where they fell."""
    hindrance = why_helpless(combatant, rules)
    return hindrance not in (None, Hindrance.FLED) or is_in_agony(combatant, rules)


def can_stand(combatant: Combatant, rules: Switches) -> bool:
    return not (is_down(combatant, rules) or cannot_stand(combatant))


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
    if hindrance := why_helpless(combatant, rules) or _why_no_defense(combatant, which):
        return ExplainedNumber(hindrance=hindrance)
    terms = [Term(source, score)]
    if sheet.has(Trait.COMBAT_REFLEXES):
        terms.append(Term(Source.COMBAT_REFLEXES, 1))
    usual = total(terms)
    if which is Stat.DODGE:
        terms += _halvings(usual, combatant, rules)
    # Stun is the same −4, and the two are not added.
    is_stunned = combatant.is_(Condition.STUNNED, Condition.RECOVERING_FROM_STUN)
    if is_in_agony(combatant, rules) and not is_stunned:
        terms.append(Term(Source.AGONY, -4))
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
    if is_in_agony(combatant, rules):
        terms.append(Term(Source.AGONY, -total(terms)))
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


def _why_no_defense(combatant: Combatant, which: Stat) -> Hindrance | None:
    if combatant.maneuver is Maneuver.ALL_OUT_ATTACK:
        return Hindrance.ALL_OUT_ATTACK
    if combatant.maneuver is Maneuver.DO_NOTHING:
        return Hindrance.DOING_NOTHING
    if which is not Stat.DODGE and has_lost_arm(
        combatant, "weapon" if which is Stat.PARRY else "shield"
    ):
        return Hindrance.ARM_LOST
    return None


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
