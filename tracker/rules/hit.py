"""One hit from end to end: dice, armor, wounding, injury and the rolls owed."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from tracker.dice.damage import DamageType
from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.hit import Hit
from tracker.model.roll import Check, RollKind
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.rules import checks
from tracker.rules.anatomy import is_independent
from tracker.rules.injury import Grade, Harm
from tracker.rules.penetration import Penetration, knockback, penetrate
from tracker.rules.preparation import CRITICAL_FACTORS, PreparedHit, check_roll, prepare_hit
from tracker.rules.scale import SCRATCH
from tracker.rules.steps import Step
from tracker.rules.systems import injury_system
from tracker.rules.wounding import wounding_portions
from tracker.text import number

# What someone who is not conscious still rolls for.
_BODILY_ROLLS = (
    RollKind.ACCUMULATION,
    RollKind.DEATH,
    RollKind.SURVIVAL,
    RollKind.BLEEDING,
    RollKind.CRIPPLING,
    RollKind.REST,
    RollKind.BANDAGE,
    RollKind.TREAT,
    RollKind.STABILIZE,
)
_DEADLY_ROLLS = (RollKind.DEATH, RollKind.SURVIVAL)


@dataclass(frozen=True)
class HitResult:
    prepared: PreparedHit
    basic: int
    got: Penetration
    knockback: int
    harm: Harm
    # This hit's own penalty, after traits.
    shock: int
    # What this hit costs a Tenuous Form that it collapses.
    seconds_to_reform: int
    steps: tuple[Step, ...]


def resolve_hit(target: Combatant, hit: Hit, rules: Switches, roller: Roller) -> HitResult:
    prepared = prepare_hit(target, hit, rules, roller)
    total = prepared.amount.add
    if prepared.to_roll:
        total = roller.roll(prepared.to_roll, "damage") if hit.roll is None else hit.roll
        check_roll(prepared.to_roll, total)
    return land(prepared, total, hit.severity_roll or roller.roll(Dice.of(1), "severity"))


def land(prepared: PreparedHit, total: int, severity_die: int) -> HitResult:
    """Finish a hit whose dice came to `total`, and whose severity die shows `severity_die`."""
    sheet, system = prepared.target.sheet, injury_system(prepared.rules)
    basic, damage_steps = _basic_damage(prepared, total)
    got = _penetration(prepared, basic, total)
    portions, wounding_steps = wounding_portions(prepared, got)
    points = math.floor(sum(portion.value for portion in portions))
    if prepared.damage.type is DamageType.FATIGUE:
        harm = _fatigue(points)
    else:
        harm = system.harm(prepared, got, portions, severity_die)
    yards, knockback_steps = (
        (0, []) if prepared.shot else knockback(basic, prepared.damage, got.breached, sheet)
    )
    owed, seconds_to_reform = list(harm.checks), harm.injury or max(1, points)
    if yards:
        owed.append(checks.balance_check(sheet, yards))
    if (
        harm.wounds
        and sheet.has(Trait.TENUOUS_FORM)
        and not is_independent(sheet, prepared.location)
    ):
        owed.append(checks.will_check(RollKind.COHESION, sheet, seconds_to_reform))
    harm = settled(prepared.target, replace(harm, checks=tuple(owed)))
    steps = (
        *prepared.steps,
        *damage_steps,
        *prepared.armor.steps,
        *got.steps,
        *wounding_steps,
        *harm.steps,
        *knockback_steps,
    )
    shock = system.shock(sheet, [harm.shock] if harm.shock else [])
    return HitResult(prepared, basic, got, yards, harm, shock, seconds_to_reform, steps)


def settled(victim: Combatant, harm: Harm) -> Harm:
    """Leave only the rolls that the victim, as the harm leaves them, can make."""
    killed = harm.killed or fails_outright(victim, harm.checks)
    if killed or harm.dispersed:
        victim = victim.gaining(Condition.DEAD if killed else Condition.DISPERSED)
    owed = tuple(check for check in harm.checks if can_owe(victim, check.kind))
    return replace(harm, killed=killed, checks=owed)


def fails_outright(victim: Combatant, owed: Iterable[Check]) -> bool:
    return victim.sheet.has(Trait.FRAGILE_UNNATURAL) and any(
        check.kind in _DEADLY_ROLLS and can_owe(victim, check.kind) for check in owed
    )


def can_owe(victim: Combatant, kind: RollKind) -> bool:
    if victim.is_dead or (victim.is_senseless and kind not in _BODILY_ROLLS):
        return False
    if kind in _DEADLY_ROLLS:
        return not (victim.part_of or victim.sheet.has(Trait.UNKILLABLE))
    if kind is RollKind.BALANCE:
        return victim.posture is not Posture.PRONE
    if kind is RollKind.STUN_RECOVERY:
        return victim.is_(Condition.STUNNED)
    if kind is RollKind.COHESION:
        return not victim.seconds_to_reform
    return not (victim.part_of and kind is RollKind.CONSCIOUSNESS)


def _basic_damage(prepared: PreparedHit, total: int) -> tuple[int, list[Step]]:
    hit, basic = prepared.hit, max(prepared.least, total)
    steps = [Step(f"Rolled on {prepared.to_roll}", number(total))] if prepared.to_roll else []
    if basic != total:
        steps.append(Step("At least", str(basic)))
    factors: list[tuple[str, Fraction]] = []
    if hit.critical in CRITICAL_FACTORS and not prepared.shot:
        factor = Fraction(CRITICAL_FACTORS[hit.critical])
        factors.append((f"Critical hit, {hit.critical} damage", factor))
    if hit.half_damage:
        factors.append(("Past half-damage range, halved", Fraction(1, 2)))
    if prepared.damage.is_explosion and hit.distance >= 1:
        spread = 3 * Fraction(str(hit.distance))
        label = f"Blast at {hit.distance:g} yd, ÷ {float(spread):g}"
        factors.append((label + ", no divisor" * (prepared.damage.divisor != 1), 1 / spread))
    if prepared.target.is_(Condition.SCATTERED):
        share = Fraction(hit.percent_covered, 100) if prepared.is_area else Fraction(0)
        covered = f"{hit.percent_covered}% covered" if share else "only area attacks hurt"
        factors.append((f"Scattered, {covered}", share))
    for label, factor in factors:
        basic = math.floor(basic * factor)
        steps.append(Step(label, str(basic)))
    return basic, steps


def _penetration(prepared: PreparedHit, basic: int, total: int) -> Penetration:
    shot = prepared.shot
    if shot is None:
        return penetrate(basic, prepared.damage.type, prepared.armor, prepared.rules)
    if shot.backface:
        return Penetration(blunt=basic, steps=(Step("The vest holds, and bends inward"),))
    if shot.tie_roll and shot.dice and total >= 0 and basic == 0:
        return Penetration(breached=True, steps=(Step("The bullet just gets through, spent"),))
    return replace(penetrate(basic, prepared.damage.type, prepared.armor, prepared.rules), trauma=0)


def _fatigue(points: int) -> Harm:
    if not points:
        return Harm(Grade("No effect"))
    return Harm(Grade(f"{points} FP lost", SCRATCH), fp=points, steps=(Step("FP", f"−{points}"),))
