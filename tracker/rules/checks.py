"""Success rolls: their targets, their odds, and how one comes out."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tracker.dice.distribution import ways
from tracker.dice.expression import THREE_DICE
from tracker.model.body import Role
from tracker.model.roll import Check, RollKind
from tracker.model.sheet import Sheet
from tracker.model.traits import Trait
from tracker.model.wound import Pain
from tracker.rules.steps import Term

_KNOCKDOWN_PENALTIES = {
    Role.SKULL: -10,
    Role.EYE: -10,
    Role.FACE: -5,
    Role.VITALS: -5,
    Role.GROIN: -5,
}
_NAMES = {
    RollKind.ACCUMULATION: "accumulation",
    RollKind.DEATH: "stay alive",
    RollKind.CONSCIOUSNESS: "stay conscious",
    RollKind.KNOCKDOWN: "knockdown",
    RollKind.BALANCE: "keep balance",
    RollKind.COHESION: "hold together",
    RollKind.STUN_RECOVERY: "recover from stun",
    RollKind.EXHAUSTION: "act while exhausted",
    RollKind.SURVIVAL: "survive",
    RollKind.BLEEDING: "bleeding",
    RollKind.CRIPPLING: "crippling",
    RollKind.REST: "recover HP",
    RollKind.BANDAGE: "bandage",
    RollKind.TREAT: "treatment",
    RollKind.STABILIZE: "surgery",
}


class Outcome(NamedTuple):
    success: bool
    critical: bool = False
    # How far a failure missed. None where the GM gave only the verdict.
    missed_by: int | None = None


def judge(total: int, target: int) -> Outcome:
    if total <= 4 or (total <= target and total < 17):
        return Outcome(True, critical=total <= 4 or (total <= 6 and target >= total + 10))
    critical = total == 18 or (total == 17 and target <= 15) or total >= target + 10
    return Outcome(False, critical, missed_by=max(1, total - target))


@cache
def chance(target: int) -> Fraction:
    counts = ways(THREE_DICE)
    passing = sum(count for total, count in counts.items() if judge(total, target).success)
    return Fraction(passing, sum(counts.values()))


def name_of(roll: Check) -> str:
    if roll.kind is RollKind.PAIN:
        return f"resist {pain_name(Pain(roll.stake))}"
    return _NAMES[roll.kind]


def pain_name(pain: Pain) -> str:
    return {Pain.NONE: "no pain", Pain.AGONY: "Agony"}.get(pain, f"{pain.label.lower()} pain")


def check(
    kind: RollKind, base: Term, *terms: Term, location: str | None = None, stake: int = 0
) -> Check:
    basis = ", ".join([f"{base.label} {base.amount}", *(str(t) for t in terms if t.amount)])
    target = base.amount + sum(term.amount for term in terms)
    return Check(kind=kind, target=target, basis=basis, location=location, stake=stake)


def ht_check(
    kind: RollKind, sheet: Sheet, *terms: Term, location: str | None = None, stake: int = 0
) -> Check:
    very_fit = sheet.has(Trait.VERY_FIT)
    fitness = Term("Very Fit", 2) if very_fit else Term("Fit", int(sheet.has(Trait.FIT)))
    return check(kind, Term("HT", sheet.ht), *terms, fitness, location=location, stake=stake)


def death_check(sheet: Sheet, *terms: Term) -> Check:
    return ht_check(RollKind.DEATH, sheet, *terms, Term("Hard to Kill", sheet.hard_to_kill))


def consciousness_check(sheet: Sheet, *terms: Term) -> Check:
    hard_to_subdue = Term("Hard to Subdue", sheet.hard_to_subdue)
    return ht_check(RollKind.CONSCIOUSNESS, sheet, *terms, hard_to_subdue)


def knockdown_check(sheet: Sheet, role: Role | None) -> Check:
    """`role` is where a major wound stuns as, or None for no location modifier."""
    where = Term(str(role), _KNOCKDOWN_PENALTIES.get(role or Role.TORSO, 0))
    return ht_check(RollKind.KNOCKDOWN, sheet, where, _pain_threshold(sheet))


def pain_check(sheet: Sheet, location: str, pain: Pain) -> Check:
    return ht_check(RollKind.PAIN, sheet, _pain_threshold(sheet), location=location, stake=pain)


def balance_check(sheet: Sheet, yards: int) -> Check:
    base = max(
        Term("DX", sheet.dx),
        Term("Acrobatics or Judo", sheet.balance_skill or 0),
        key=lambda term: term.amount,
    )
    return check(RollKind.BALANCE, base, Term(f"{yards} yards", 1 - yards))


def will_check(kind: RollKind, sheet: Sheet, stake: int = 0) -> Check:
    return check(kind, Term("Will", sheet.full_will), stake=stake)


def _pain_threshold(sheet: Sheet) -> Term:
    if sheet.has(Trait.LOW_PAIN_THRESHOLD):
        return Term("Low Pain Threshold", -4)
    return Term("High Pain Threshold", 3 * sheet.has(Trait.HIGH_PAIN_THRESHOLD))
