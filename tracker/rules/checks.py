"""Success rolls: their targets, their odds, and how one comes out."""

from fractions import Fraction
from functools import cache
from typing import Literal

from tracker.dice.distribution import ways
from tracker.dice.expression import THREE_DICE
from tracker.model.body import Role
from tracker.model.combatant import Combatant, Condition
from tracker.model.effect import Cycle, Restraint
from tracker.model.roll import (
    CohesionCheck,
    CripplingCheck,
    Outcome,
    PainCheck,
    PlainCheck,
    ResistCheck,
    WoundCheck,
)
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.model.term import Source, Term
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind, Stat
from tracker.model.wound import Pain
from tracker.rules.modifiers import adjusted, total

_KNOCKDOWN_PENALTIES = {
    Role.SKULL: -10,
    Role.EYE: -10,
    Role.FACE: -5,
    Role.VITALS: -5,
    Role.GROIN: -5,
}
# What a verdict without a total counts as: the least margin.
PASSED = Outcome(success=True, margin=0)
FAILED = Outcome(success=False, margin=-1)


def judge(total: int, target: int) -> Outcome:
    if total <= 4 or (total <= target and total < 17):
        critical = total <= 4 or (total <= 6 and target >= total + 10)
        return Outcome(True, max(0, target - total), critical)
    critical = total == 18 or (total == 17 and target <= 15) or total >= target + 10
    return Outcome(False, min(-1, target - total), critical)


@cache
def chance(target: int) -> Fraction:
    counts = ways(THREE_DICE)
    passing = sum(count for total, count in counts.items() if judge(total, target).success)
    return Fraction(passing, sum(counts.values()))


def against_ht(who: Combatant, *circumstances: Term) -> tuple[Term, ...]:
    return adjusted(who, Stat.HT, Term(Source.HT, who.sheet.ht), *circumstances)


def against_will(who: Combatant) -> tuple[Term, ...]:
    return adjusted(who, Stat.WILL, Term(Source.WILL, who.sheet.full_will))


def against_death(
    who: Combatant, as_a_defense: bool, hardiness: Term | None, *circumstances: Term
) -> tuple[Term, ...]:
    """With `as_a_defense`, HT and the traits that help it count as 3 + half their sum."""
    traits = [hardiness] if hardiness else []
    if not as_a_defense:
        return against_ht(who, *circumstances, *traits)
    terms = against_ht(who, *traits)
    halved = [term for term in terms if term.source is not Source.EFFECT]
    halving = Term(Source.DEFEND_VS_DEATH, 3 + total(halved) // 2 - total(halved))
    others = (term for term in (*terms, *circumstances) if term.amount and term not in halved)
    return (*halved, halving, *others)


def death_check(who: Combatant, rules: Switches, *circumstances: Term) -> PlainCheck:
    hardiness = Term(Source.HARD_TO_KILL, who.sheet.hard_to_kill)
    terms = against_death(who, rules.defend_vs_death != "off", hardiness, *circumstances)
    return PlainCheck(kind=RollKind.DEATH, terms=terms)


def waking_check(who: Combatant) -> PlainCheck:
    return PlainCheck(kind=RollKind.WAKING, terms=against_ht(who))


def survival_check(who: Combatant) -> PlainCheck:
    return PlainCheck(kind=RollKind.SURVIVAL, terms=against_ht(who))


def consciousness_check(who: Combatant, rules: Switches, *circumstances: Term) -> PlainCheck:
    hardiness = Term(Source.HARD_TO_SUBDUE, who.sheet.hard_to_subdue)
    terms = against_death(who, rules.defend_vs_death != "off", hardiness, *circumstances)
    return PlainCheck(kind=RollKind.CONSCIOUSNESS, terms=terms)


def knockdown_check(who: Combatant, role: Role | None) -> PlainCheck:
    """`role` is where a major wound stuns as, or None for no location modifier."""
    if role is None or (role is Role.GROIN and not who.sheet.has(Trait.TENDER_GROIN)):
        role = Role.TORSO
    where = Term(Source.LOCATION, _KNOCKDOWN_PENALTIES.get(role, 0), role.value)
    terms = against_ht(who, where, *_pain_threshold(who.sheet))
    return PlainCheck(kind=RollKind.KNOCKDOWN, terms=terms)


def crippling_check(who: Combatant, location: str) -> CripplingCheck:
    return CripplingCheck(kind=RollKind.CRIPPLING, terms=against_ht(who), location=location)


def stun_recovery_checks(who: Combatant) -> list[PlainCheck]:
    """One of HT for stun, and one of IQ for surprise."""
    scores = [against_ht(who)] if who.is_(Condition.STUNNED) else []
    if surprise := next((e for e in who.effects if Restraint.SURPRISED in e.restraints), None):
        helps = (
            Term(Source.EARLIER_TRIES, surprise.tries),
            Term(Source.COMBAT_REFLEXES, 6 if who.sheet.has(Trait.COMBAT_REFLEXES) else 0),
        )
        scores.append(adjusted(who, Stat.IQ, Term(Source.IQ, who.sheet.iq), *helps))
    return [PlainCheck(kind=RollKind.STUN_RECOVERY, terms=terms) for terms in scores]


def resist_check(who: Combatant, effect: str, cycle: Cycle) -> ResistCheck:
    terms = against_ht(who, Term(Source.EFFECT, cycle.resist or 0, effect))
    return ResistCheck(kind=RollKind.RESIST, terms=terms, effect=effect, cycle=cycle)


def pain_check(who: Combatant, location: str, pain: Pain) -> PainCheck:
    terms = against_ht(who, *_pain_threshold(who.sheet))
    return PainCheck(kind=RollKind.PAIN, terms=terms, location=location, pain=pain)


def balance_check(who: Combatant, yards: int) -> PlainCheck:
    score = max(
        Term(Source.DX, who.sheet.dx),
        Term(Source.BALANCE_SKILL, who.sheet.balance_skill or 0),
        key=lambda term: term.amount,
    )
    terms = adjusted(who, Stat.DX, score, Term(Source.KNOCKBACK, 1 - yards, yards))
    return PlainCheck(kind=RollKind.BALANCE, terms=terms)


def exhaustion_check(who: Combatant) -> PlainCheck:
    return PlainCheck(kind=RollKind.EXHAUSTION, terms=against_will(who))


def aim_check(who: Combatant) -> PlainCheck:
    return PlainCheck(kind=RollKind.AIM, terms=against_will(who))


def cohesion_check(who: Combatant, seconds_to_reform: int) -> CohesionCheck:
    return CohesionCheck(
        kind=RollKind.COHESION, terms=against_will(who), seconds_to_reform=seconds_to_reform
    )


def first_aid_check(
    kind: Literal[RollKind.BANDAGE, RollKind.TREAT],
    patient: Combatant,
    skill: int,
    *circumstances: Term,
    location: str | None = None,
) -> WoundCheck:
    terms = adjusted(patient, None, Term(Source.FIRST_AID, skill), *circumstances)
    return WoundCheck(kind=kind, terms=terms, location=location)


def surgery_check(patient: Combatant, skill: int, *circumstances: Term) -> PlainCheck:
    terms = adjusted(patient, None, Term(Source.SURGERY, skill), *circumstances)
    return PlainCheck(kind=RollKind.STABILIZE, terms=terms)


def _pain_threshold(sheet: Sheet) -> list[Term]:
    if sheet.has(Trait.LOW_PAIN_THRESHOLD):
        return [Term(Source.LOW_PAIN_THRESHOLD, -4)]
    if sheet.has(Trait.HIGH_PAIN_THRESHOLD):
        return [Term(Source.HIGH_PAIN_THRESHOLD, 3)]
    return []
