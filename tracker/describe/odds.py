"""Exact odds in words."""

from collections import defaultdict
from fractions import Fraction

from tracker.describe.hit_report import left_out_of_the_odds
from tracker.model.wound import Crippling
from tracker.rules import scale
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade, Harm
from tracker.rules.odds import Case, Odds, hits_to_cripple, mean_injury
from tracker.text import listed


def bands(odds: Odds) -> list[tuple[Grade, Fraction]]:
    """The outcomes, lightest first, with those that share a name taken together."""
    members = defaultdict(list)
    for case in odds.cases:
        members[_band(case)].append(case.harm)
    chances = odds.chances(_band)
    graded = [(_band_grade(name, harms), chances[name]) for name, harms in members.items()]
    return sorted(graded, key=lambda one: lightest_first(one[0]))


def lightest_first(grade: Grade) -> int:
    return -99 if grade.level is None else grade.level


def average(odds: Odds) -> str:
    """The one figure by which attacks or armors can be compared."""
    if not injury_system(odds.cases[0].prepared.rules).size_names:
        return f"Average injury: {float(mean_injury(odds)):,.1f} HP"
    hits = hits_to_cripple(odds)
    if hits is None:
        return "Hits to cripple: never"
    return f"Hits to cripple: {'over a million' if hits > 10**6 else f'{float(hits):,.1f}'}"


def left_out(odds: Odds) -> str:
    parts = left_out_of_the_odds(odds.cases[0].prepared.damage)
    return f"The odds leave out the {listed(parts)}." if parts else ""


def _band(case: Case) -> str:
    harm = case.harm
    if harm.severed or harm.grade.level is None:
        return harm.grade.label
    if harm.crippling:
        return "Part destroyed" if harm.crippling is Crippling.DESTROYED else "Part crippled"
    return scale.SEVERITIES[harm.grade.level].effect


def _band_grade(name: str, harms: list[Harm]) -> Grade:
    levels = [harm.grade.level for harm in harms if harm.grade.level is not None]
    if harms[0].crippling:
        return Grade(name, scale.CRIPPLED + (harms[0].crippling is Crippling.DESTROYED))
    if amounts := [
        amount for harm in harms if (amount := harm.injury + harm.part_injury + harm.fp)
    ]:
        span = "–".join(map(str, sorted({min(amounts), max(amounts)})))
        name = f"{span} {'FP' if harms[0].fp else 'HP'}"
    return Grade(name, max(levels, default=None))
