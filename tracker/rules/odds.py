"""Exact odds: every total that the dice can give, each put through the same code as a real hit."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple, TypeVar

from tracker.dice.distribution import totals_at_most, ways
from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.model.body import Role
from tracker.model.combatant import Combatant
from tracker.model.hit import Hit
from tracker.model.roll import RollKind
from tracker.model.switches import Switches
from tracker.rules import checks, scale
from tracker.rules.hit import land
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Harm
from tracker.rules.preparation import PreparedHit, prepare_hit

MAX_CASES = 10_000
# One face for each of the severity die's three results.
_SEVERITY_FACES = (1, 3, 5)
# Stands in for a wound where the part comes off instead.
_SEVERED = scale.DESTRUCTION + 1
_Key = TypeVar("_Key", bound=Hashable)


class Case(NamedTuple):
    """One way for the dice to fall. Its chance is `ways` in `out_of`."""

    prepared: PreparedHit
    total: int
    severity_die: int
    ways: int
    out_of: int
    harm: Harm
    breached: bool


class Odds(NamedTuple):
    cases: list[Case]

    def chances(self, key: Callable[[Case], _Key]) -> dict[_Key, Fraction]:
        # Whole numbers first: reducing a fraction of 600 dice for each case would take seconds.
        counts: dict[_Key, Counter[int]] = defaultdict(Counter)
        for case in self.cases:
            counts[key(case)][case.out_of] += case.ways
        return {
            value: sum((Fraction(n, out_of) for out_of, n in found.items()), Fraction(0))
            for value, found in counts.items()
        }

    @property
    def breach(self) -> Fraction:
        return self.chances(lambda case: case.breached).get(True, Fraction(0))


@dataclass(frozen=True)
class _FixedRoller(Roller):
    """Gives the totals that it is told to, and notes which dice were asked for."""

    totals: dict[str, int] = field(default_factory=dict)
    asked: dict[str, Dice] = field(default_factory=dict)

    def roll(self, dice: Dice, purpose: str) -> int:
        self.asked[purpose] = dice
        return self.totals.get(purpose, dice.minimum)


def cases(target: Combatant, hit: Hit, rules: Switches) -> Iterator[Case]:
    """One at a time, so that a window can work through them between keys."""
    scout = _FixedRoller("")
    widest = prepare_hit(target, hit, rules, scout)
    by_die = injury_system(rules).uses_severity_die and not hit.severity_roll
    faces = _SEVERITY_FACES if by_die else (hit.severity_roll or 1,)
    totals_to_count = math.prod(map(totals_at_most, (widest.amount, *scout.asked.values())))
    if totals_to_count * len(faces) > MAX_CASES:
        raise InputError(f"These dice have more than {MAX_CASES:,} totals, too many for exact odds")
    armor = {purpose: ways(dice) for purpose, dice in scout.asked.items()}
    all_armor_ways = math.prod(sum(counts.values()) for counts in armor.values())
    for totals in itertools.product(*armor.values()):
        prepared = prepare_hit(
            target, hit, rules, _FixedRoller("", dict(zip(armor, totals, strict=True)))
        )
        armor_ways = math.prod(counts[n] for counts, n in zip(armor.values(), totals, strict=True))
        damage = ways(prepared.amount)
        out_of = sum(damage.values()) * all_armor_ways * len(faces)
        for (total, count), severity_die in itertools.product(damage.items(), faces):
            result = land(prepared, total, severity_die)
            yield Case(
                prepared,
                total,
                severity_die,
                count * armor_ways,
                out_of,
                result.harm,
                result.got.breached,
            )


def odds_of(target: Combatant, hit: Hit, rules: Switches) -> Odds:
    return Odds(list(cases(target, hit, rules)))


def mean_injury(odds: Odds) -> Fraction:
    chances = odds.chances(lambda case: case.harm.injury + case.harm.part_injury)
    return sum((injury * chance for injury, chance in chances.items()), Fraction(0))


def hits_to_cripple(odds: Odds) -> Fraction | None:
    """The expected number of such hits, from unhurt, where wounds have a severity; None if never.

    The wound only ever gets worse, so the expectation can be built up from the worst one down.
    """
    kinds = odds.chances(lambda case: (case.harm.severity, case.harm.severed))
    samples = {(case.harm.severity, case.harm.severed): case for case in odds.cases}
    prepared = odds.cases[0].prepared
    expected: dict[int | None, Fraction | None] = {_SEVERED: Fraction(0)}
    for wound in (*reversed(scale.SEVERITIES), None):
        if wound is not None and _is_crippling(prepared, wound):
            expected[wound] = Fraction(0)
            continue
        onward: dict[int | None, Fraction] = defaultdict(Fraction)
        for kind, chance in kinds.items():
            for after, share in _next_wounds(samples[kind], wound):
                onward[after] += chance * share
        stays = onward.pop(wound, Fraction(0))
        further = [(chance, expected[at]) for at, chance in onward.items()]
        if stays == 1 or any(hits is None for _, hits in further):
            expected[wound] = None
        else:
            after_this_one = sum(chance * (hits or 0) for chance, hits in further)
            expected[wound] = (1 + after_this_one) / (1 - stays)
    return expected[None]


def _is_crippling(prepared: PreparedHit, severity: int) -> bool:
    location = prepared.location
    if location.role.is_appendage or location.role is Role.EYE:
        least = injury_system(prepared.rules).least_to_cripple(prepared.target.sheet, location)
        return least is not None and severity >= least
    return severity >= scale.CRIPPLED


def _next_wounds(case: Case, wound: int | None) -> list[tuple[int | None, Fraction]]:
    prepared, severity = case.prepared, case.harm.severity
    if case.harm.severed or (severity is not None and (wound is None or severity > wound)):
        return [(_SEVERED if case.harm.severed else severity, Fraction(1))]
    victim = prepared.target.change_wound(prepared.location.id, severity=wound)
    for check in land(replace(prepared, target=victim), case.total, case.severity_die).harm.checks:
        if check.kind is RollKind.ACCUMULATION and wound is not None:
            holds = checks.chance(check.target)
            system = injury_system(prepared.rules)
            worse = system.worsen(victim, prepared.location, prepared.damage.type)
            if worse and worse.severity is not None and worse.severity > wound:
                return [(wound, holds), (worse.severity, 1 - holds)]
    return [(wound, Fraction(1))]
