"""What a combatant can do right now: defenses, Move and penalty, derived from their state."""

import math
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from tracker.model.attack import Attack
from tracker.model.combatant import Combatant, Condition, Maneuver
from tracker.model.effect import Restraint
from tracker.model.switches import Switches
from tracker.model.tactics import SHIELD
from tracker.model.term import Source, Term
from tracker.model.traits import Trait
from tracker.model.vocabulary import Stat
from tracker.model.wound import Pain
from tracker.rules.anatomy import cannot_stand, has_lost_arm, is_out_of_use
from tracker.rules.armament import is_disarmed, why_not_ready
from tracker.rules.injury import injury_system
from tracker.rules.modifiers import adjusted, total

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
    IN_RESERVE = auto()
    PARALYZED = auto()
    ARM_LOST = auto()
    DOING_NOTHING = auto()
    ALL_OUT_ATTACK = auto()
    MOVE_AND_ATTACK = auto()
    NOT_READY = auto()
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
        if condition in combatant.conditions:
            return hindrance
    system = injury_system(rules)
    if system.mortal_wound_fells and (combatant.dying or combatant.is_(Condition.STABILIZED)):
        return Hindrance.MORTALLY_WOUNDED
    if combatant.part_of and (
        system.is_spent(combatant) or is_out_of_use(combatant, combatant.sheet.body.core)
    ):
        return Hindrance.CANNOT_ACT
    return None


def why_out(combatant: Combatant, rules: Switches) -> Hindrance | None:
    """Why a combatant takes no turns, if so."""
    if hindrance := why_helpless(combatant, rules):
        return hindrance
    if combatant.is_restrained(Restraint.IN_RESERVE):
        return Hindrance.IN_RESERVE
    return Hindrance.YIELDED if combatant.is_(Condition.YIELDED) else None


def is_in_agony(combatant: Combatant, rules: Switches) -> bool:
    """With High Pain Threshold, Agony is only a penalty."""
    pain = injury_system(rules).felt_pain(combatant)
    return pain is Pain.AGONY and not combatant.sheet.has(Trait.HIGH_PAIN_THRESHOLD)


def is_down(combatant: Combatant, rules: Switches) -> bool:
    """Whether they must lie where they fell."""
    hindrance = why_helpless(combatant, rules)
    is_felled = combatant.is_restrained(Restraint.PARALYZED) or is_in_agony(combatant, rules)
    return hindrance not in (None, Hindrance.FLED) or is_felled


def can_stand(combatant: Combatant, rules: Switches) -> bool:
    return not (is_down(combatant, rules) or cannot_stand(combatant))


def is_very_tired(combatant: Combatant) -> bool:
    return combatant.sheet.full_fp > 0 and 3 * combatant.fp < combatant.sheet.full_fp


def strength(combatant: Combatant) -> int:
    return math.ceil(combatant.sheet.st / 2) if is_very_tired(combatant) else combatant.sheet.st


def defense(combatant: Combatant, rules: Switches, which: Stat) -> ExplainedNumber:
    """The best, before anything is known of the attack or counted of earlier defenses."""
    figures = defenses_by_weapon(combatant, rules, which)
    return max((figure for _, figure in figures), key=lambda figure: total(figure.terms))


def defenses_by_weapon(
    combatant: Combatant, rules: Switches, which: Stat
) -> list[tuple[Attack | None, ExplainedNumber]]:
    """One for each ready attack that has this defense, or else the sheet's own."""
    scores = _scores(combatant, which)
    if scores is Hindrance.NOT_ON_THE_SHEET:
        return [(None, ExplainedNumber(hindrance=scores))]
    if hindrance := why_helpless(combatant, rules) or _why_no_defense(combatant, which):
        return [(None, ExplainedNumber(hindrance=hindrance))]
    if isinstance(scores, Hindrance):
        return [(None, ExplainedNumber(hindrance=scores))]
    return [(attack, _defense(combatant, rules, which, score)) for attack, score in scores]


def _scores(combatant: Combatant, which: Stat) -> Sequence[tuple[Attack | None, Term]] | Hindrance:
    """What the defense can start from, or why there is nothing."""
    sheet, is_parry = combatant.sheet, which is Stat.PARRY
    if which is Stat.DODGE:
        return [(None, Term(Source.DODGE, sheet.basic_dodge))]
    source, own = (Source.PARRY, sheet.parry) if is_parry else (Source.BLOCK, sheet.block)
    listed = ((one, one.parry_score if is_parry else one.block) for one in sheet.attacks)
    armed = [
        (one, Term(source, score, sheet.weapon_name(one.weapon)))
        for one, score in listed
        if score is not None
    ]
    if ready := [(one, score) for one, score in armed if not why_not_ready(combatant, one)]:
        return ready
    if own is None and not armed:
        return Hindrance.NOT_ON_THE_SHEET
    if has_lost_arm(combatant, "weapon" if is_parry else "shield"):
        return Hindrance.ARM_LOST
    if own is None or (is_parry and is_disarmed(combatant)):
        return Hindrance.NOT_READY
    return [(None, Term(source, own))]


def _defense(combatant: Combatant, rules: Switches, which: Stat, score: Term) -> ExplainedNumber:
    terms = [score]
    if combatant.sheet.has(Trait.COMBAT_REFLEXES):
        terms.append(Term(Source.COMBAT_REFLEXES, 1))
    usual = total(terms)
    if which is Stat.DODGE:
        terms += _halvings(usual, combatant, rules)
    if combatant.sheet.db and has_lost_arm(combatant, "shield"):
        terms.append(Term(Source.NO_SHIELD, -combatant.sheet.db))
    # Stun is the same −4, and the two are not added.
    if is_in_agony(combatant, rules) and not (
        combatant.is_stunned or combatant.is_(Condition.RECOVERING_FROM_STUN)
    ):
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


def _pain_penalty(combatant: Combatant, pain: Pain) -> int:
    if combatant.is_(Condition.PAIN_MASTERED) and pain != Pain.AGONY:
        return 0
    if combatant.sheet.has(Trait.HIGH_PAIN_THRESHOLD):
        return -(_PAIN_PENALTIES[pain] // 2)
    return -_PAIN_PENALTIES[pain] * (2 if combatant.sheet.has(Trait.LOW_PAIN_THRESHOLD) else 1)


def shock_and_pain(combatant: Combatant, rules: Switches) -> list[Term]:
    """The worse first, which is the one that counts."""
    system = injury_system(rules)
    shock = Term(Source.SHOCK, system.shock(combatant.sheet, combatant.shocks))
    felt = system.felt_pain(combatant)
    pain = Term(Source.PAIN, _pain_penalty(combatant, felt), felt)
    return sorted((shock, pain), key=lambda term: term.amount)


def penalty(combatant: Combatant, rules: Switches) -> ExplainedNumber:
    """The penalty to DX rolls: the worse of shock and pain, and any effects."""
    if hindrance := why_helpless(combatant, rules):
        return ExplainedNumber(hindrance=hindrance)
    worse, milder = shock_and_pain(combatant, rules)
    terms = adjusted(combatant, Stat.DX, Term(Source.DX, 0), worse)[1:]
    return ExplainedNumber(terms, outweighed=(milder,) if milder.amount else ())


def why_cannot_act(combatant: Combatant, rules: Switches) -> str | None:
    """Why a combatant cannot attack, aim or feint, in words that fit after a name."""
    if why_helpless(combatant, rules):
        return "is out of the fight"
    if combatant.is_restrained(Restraint.IN_RESERVE):
        return "is in reserve"
    if combatant.is_stunned:
        stunning = combatant.restrained_by(Restraint.STUNNED)
        return f"is {stunning[0].lower()}" if stunning else "is stunned"
    if combatant.is_restrained(Restraint.LOSES_TURN):
        return "has lost a turn"
    return "is in Agony" if is_in_agony(combatant, rules) else None


def _why_no_defense(combatant: Combatant, which: Stat) -> Hindrance | None:
    if combatant.is_restrained(Restraint.PARALYZED):
        return Hindrance.PARALYZED
    if combatant.maneuver is Maneuver.ALL_OUT_ATTACK:
        return Hindrance.ALL_OUT_ATTACK
    if combatant.maneuver is Maneuver.DO_NOTHING:
        return Hindrance.DOING_NOTHING
    if which is Stat.PARRY and combatant.maneuver is Maneuver.MOVE_AND_ATTACK:
        return Hindrance.MOVE_AND_ATTACK
    if which is Stat.BLOCK and SHIELD in combatant.tactics.mishaps:
        return Hindrance.NOT_READY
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
