"""Conditional Injury: wounds have a severity, and nobody counts hit points."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tracker.dice.damage import DamageType
from tracker.errors import InputError
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant, Shock
from tracker.model.roll import Check, RollKind
from tracker.model.sheet import Sheet
from tracker.model.traits import Trait
from tracker.model.wound import Countdown, Crippling, Wound
from tracker.rules import checks, scale
from tracker.rules.anatomy import is_independent, wounding_role
from tracker.rules.injury import (
    Grade,
    Harm,
    InjurySystem,
    may_bleed,
    own_wounds,
    severs,
    shock_from,
    worse_crippling,
)
from tracker.rules.penetration import Penetration
from tracker.rules.preparation import PreparedHit
from tracker.rules.scale import SEVERITIES
from tracker.rules.steps import Step, Term
from tracker.rules.wounding import Portion, damage_reduction, is_capped_as_diffuse
from tracker.text import number, signed

_LIMB_BONUS = 2
_DESTROYS_PART = 2


class ConditionalInjury(InjurySystem):
    name = "Conditional Injury"
    measure_name = "RT"
    foreign_rolls = (RollKind.REST, RollKind.CRIPPLING)

    def harm(
        self,
        prepared: PreparedHit,
        got: Penetration,
        portions: Sequence[Portion],
        severity_die: int,
    ) -> Harm:
        victim, location = prepared.target, prepared.location
        severity, steps = self._severity(prepared, portions, severity_die)
        if severity is None:
            return Harm(Grade("No wound"), steps=steps)
        crippling = self.crippling(victim.sheet, location, severity)
        if severs(prepared, got, crippling is not None, severity >= scale.CRIPPLED):
            return Harm(Grade("Severed", scale.CRIPPLED), severed=True, steps=steps)
        if is_independent(victim.sheet, location):
            steps += (Step("The part bears the wound alone"),)
            return Harm(_grade(severity), severity, crippling=crippling, steps=steps)
        harm = self._effects(victim, location, severity, prepared.damage.type)
        return replace(
            harm,
            bleeds=may_bleed(prepared)
            and prepared.damage.type.is_impact
            and severity >= scale.MINOR,
            checks=(*self._accumulation(prepared, severity), *harm.checks),
            steps=steps,
        )

    def worsen(self, victim: Combatant, location: Location, kind: DamageType) -> Harm | None:
        """What a failed accumulation roll does to the wound at a location, if one is left."""
        severity = victim.wound(location.id).severity
        if severity is None:
            return None
        return self._effects(victim, location, min(severity + 1, self.cap(location)), kind)

    def record(self, victim: Combatant, location: Location, harm: Harm) -> Combatant:
        assert harm.severity is not None
        wound, worst = victim.wound(location.id), self.worst(victim)
        if wound.severity is None or harm.severity >= wound.severity:
            wound = with_severity(wound, harm.severity).but(treated=False)
        wound = wound.but(crippling=worse_crippling(wound.crippling, harm.crippling))
        worsens = worst is None or harm.severity > worst
        mortal = any(check.kind is RollKind.DEATH for check in harm.checks)
        if mortal and (worsens or not victim.dying):
            victim = victim.but(dying=Countdown())
        return victim.with_wound(location.id, wound)

    def adopt(self, combatant: Combatant) -> Combatant:
        for location, wound in list(combatant.wounded()):
            if wound.severity is None and wound.injury:
                # Changing the rules kills nobody, and loses no wound.
                most = scale.DESTRUCTION if combatant.is_dead else scale.FATAL - 1
                severity = min(severity_of(combatant.sheet, wound.injury), most, self.cap(location))
                adopted = with_severity(wound, severity).but(injury=wound.injury)
                combatant = combatant.with_wound(location.id, adopted)
        return combatant

    def set_wound(self, combatant: Combatant, location: Location, size: int | None) -> Combatant:
        wound = combatant.wound(location.id)
        if size is not None and size not in SEVERITIES:
            raise InputError(f"A severity is from −6 to +6, not {signed(size)}")
        if size == wound.severity:
            return combatant
        crippling = None if size is None else self.crippling(combatant.sheet, location, size)
        return combatant.with_wound(
            location.id, with_severity(wound, size).but(crippling=crippling)
        )

    def measure(self, combatant: Combatant) -> tuple[str, str]:
        sheet = combatant.sheet
        source = f"from HP {sheet.hp}" if sheet.rt is None else "set on the sheet"
        return number(scale.robustness(sheet)), f"Robustness Threshold, {source}"

    def wound_grade(self, combatant: Combatant, wound: Wound) -> Grade | None:
        if wound.severity is None:
            return None
        return Grade(scale.short_severity_name(wound.severity), wound.severity)

    def state(self, combatant: Combatant) -> Grade | None:
        return self.wound_grade(combatant, Wound(severity=self.worst(combatant)))

    def is_reeling(self, combatant: Combatant) -> bool:
        return (worst := self.worst(combatant)) is not None and worst >= scale.REELING

    def is_spent(self, combatant: Combatant) -> bool:
        return (worst := self.worst(combatant)) is not None and worst >= scale.CRIPPLED

    def is_killed(self, combatant: Combatant) -> bool:
        return (worst := self.worst(combatant)) is not None and worst >= _fatal_severity(combatant)

    def shock_points(self, shocks: Sequence[Shock]) -> int:
        if self.rules.pain_rule == "pain":
            return 0
        return max(shock.points * (1 + shock.doubled) for shock in shocks)

    def felt_pain(self, combatant: Combatant) -> int:
        if self.rules.pain_rule == "shock":
            return 0
        return max((wound.pain for wound in combatant.wounds.values()), default=0)

    def turn_checks(self, combatant: Combatant) -> list[Check]:
        return []

    def worst(self, combatant: Combatant) -> int | None:
        severities = (wound.severity for _, wound in own_wounds(combatant))
        return max((severity for severity in severities if severity is not None), default=None)

    def cap(self, location: Location) -> int:
        if location.role.is_appendage:
            return _DESTROYS_PART - self._bonus(location)
        return scale.DESTRUCTION

    def crippling(self, sheet: Sheet, location: Location, severity: int) -> Crippling | None:
        if sheet.has(Trait.DIFFUSE):
            return None
        if not location.role.is_appendage:
            return Crippling.FRESH if location.role is Role.EYE else None
        effect = severity + self._bonus(location)
        if sheet.has(Trait.UNBREAKABLE_BONES):
            return Crippling.FRESH if effect >= _DESTROYS_PART else None
        if effect >= _DESTROYS_PART:
            return Crippling.DESTROYED
        return Crippling.FRESH if effect >= 0 else None

    def _bonus(self, location: Location) -> int:
        return _LIMB_BONUS if location.role.is_limb else self.rules.extremity_bonus

    def _severity(
        self, prepared: PreparedHit, portions: Sequence[Portion], severity_die: int
    ) -> tuple[int | None, tuple[Step, ...]]:
        severity, steps = (
            self._ruled_severity(prepared, portions, severity_die) if portions else (None, [])
        )
        if prepared.hit.overrule.severity is not None:
            severity = prepared.hit.overrule.severity
            steps.append(Step("Severity overruled", signed(severity)))
        return None if severity is None or severity < scale.SCRATCH else severity, tuple(steps)

    def _ruled_severity(
        self, prepared: PreparedHit, portions: Sequence[Portion], severity_die: int
    ) -> tuple[int, list[Step]]:
        sheet, kind = prepared.target.sheet, prepared.damage.type
        potential, steps = wound_potential(portions)
        reduction, vulnerability = damage_reduction(sheet, kind), prepared.hit.vulnerability
        terms = [Term("Robustness Threshold", -scale.robustness(sheet))]
        if vulnerability != 1:
            terms.append(
                Term(f"Vulnerability × {number(vulnerability)}", scale.steps(vulnerability))
            )
        if reduction != 1:
            terms.append(Term(f"Damage Reduction ÷ {reduction}", -scale.steps(reduction)))
        if self.rules.severity_die:
            terms.append(Term(f"Severity die, a {severity_die}", (severity_die - 1) // 2 - 1))
        severity = potential + sum(term.amount for term in terms)
        steps += [Step(term.label, signed(term.amount)) for term in terms]
        steps.append(Step("Severity", signed(severity)))
        caps = {f"The most for the {prepared.place}": self.cap(prepared.location)}
        if is_capped_as_diffuse(prepared):
            caps["The most for a Diffuse target"] = -5 if kind.is_pointed else -4
        for label, cap in caps.items():
            if severity > cap:
                severity = cap
                steps.append(Step(label, signed(cap)))
        return severity, steps

    def _effects(
        self, victim: Combatant, location: Location, severity: int, kind: DamageType
    ) -> Harm:
        sheet, row = victim.sheet, SEVERITIES[severity]
        crippling = self.crippling(sheet, location, severity)
        owed = []
        if scale.MORTAL <= severity < scale.FATAL:
            owed.append(mortal_wound_check(sheet, severity))
        if severity >= scale.CRIPPLED:
            owed.append(checks.consciousness_check(sheet))
        if severity >= scale.MAJOR or crippling:
            owed.append(checks.knockdown_check(sheet, wounding_role(sheet, location, kind)))
        if self.rules.pain_rule != "shock":
            owed.append(checks.pain_check(sheet, location.id, row.pain))
        return Harm(
            _grade(severity),
            severity,
            crippling=crippling,
            shock=shock_from(row.shock, sheet, location, kind),
            killed=severity >= _fatal_severity(victim),
            dispersed=sheet.has(Trait.BODY_OF_SWARM) and severity >= scale.CRIPPLED,
            checks=tuple(owed),
        )

    def _accumulation(self, prepared: PreparedHit, severity: int) -> list[Check]:
        victim, location = prepared.target, prepared.location
        if self.rules.accumulation == "off" or severity < scale.MINOR:
            return []
        whole_body = self.rules.accumulation == "body" and not location.role.is_appendage
        held_against = [
            (wound.severity, other == location, other.id)
            for other, wound in victim.wounded()
            if wound.severity is not None
            and wound.severity >= severity
            and (other == location or (whole_body and not other.role.is_appendage))
        ]
        if not held_against:
            return []
        relief = 0 if self.rules.flat_accumulation else -severity
        term = Term(f"severity {signed(severity)} gives", relief)
        where = max(held_against, key=lambda found: found[:2])[2]
        check = checks.ht_check(RollKind.ACCUMULATION, victim.sheet, term, location=where)
        return [check.but(damage_type=prepared.damage.type)]


def wound_potential(portions: Sequence[Portion]) -> tuple[int, list[Step]]:
    readings, total = [], Fraction(0)
    for portion in portions:
        total += portion.value
        points = max(1, math.floor(total / portion.multiplier))
        bonus = scale.steps(portion.multiplier)
        readings.append((scale.scale(points) + bonus, points, portion.multiplier, bonus))
    potential, points, multiplier, bonus = max(reversed(readings), key=lambda reading: reading[0])
    label = (
        f"Wound potential of it all, as {points}"
        if portions[1:]
        else f"Wound potential of {points}"
    )
    steps = [Step(label, number(potential - bonus))]
    if bonus:
        steps.append(Step(f"× {number(multiplier)} on that scale", signed(bonus)))
    return potential, steps


def mortal_wound_check(sheet: Sheet, severity: int) -> Check:
    return checks.death_check(sheet, Term(f"severity {signed(severity)} gives", 2 - severity))


def severity_of(sheet: Sheet, injury: int) -> int:
    """The severity that a loss of hit points amounts to."""
    severity = scale.scale(injury) - scale.robustness(sheet)
    return max(scale.SCRATCH, min(severity, scale.DESTRUCTION))


def with_severity(wound: Wound, severity: int | None) -> Wound:
    """Set a wound's severity, and with it the days that it takes to heal."""
    if severity is None or severity < scale.SCRATCH:
        return wound.but(severity=None, days=0, injury=0, bleeding=None, treated=False)
    return wound.but(severity=severity, days=SEVERITIES[severity].days or 0, injury=0)


def _fatal_severity(victim: Combatant) -> int:
    if victim.sheet.has(Trait.UNKILLABLE) or victim.part_of:
        return scale.DESTRUCTION
    return scale.MORTAL if victim.sheet.has(Trait.BODY_OF_SWARM) else scale.FATAL


def _grade(severity: int) -> Grade:
    return Grade(scale.severity_name(severity), severity)
