"""Standard injury: wounds cost hit points."""

import math
from collections.abc import Sequence
from fractions import Fraction

from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant, Shock
from tracker.model.roll import Check, RollKind
from tracker.model.sheet import Sheet
from tracker.model.traits import Trait
from tracker.model.wound import Crippling, Wound
from tracker.rules import checks, scale
from tracker.rules.anatomy import is_independent, wounding_role
from tracker.rules.conditional import severity_of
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
from tracker.rules.steps import Step, Term
from tracker.rules.wounding import Portion, damage_reduction, is_capped_as_diffuse
from tracker.text import number

_MOST_SHOCK = 4
_DEATH_ROLL_MULTIPLES = (1, 2, 3, 4)
_DEAD_MULTIPLE = 5
_DESTROYED_MULTIPLE = 10
_STUNNING_ROLES = (Role.SKULL, Role.EYE, Role.FACE, Role.VITALS)


class HitPoints(InjurySystem):
    name = "Hit points"
    measure_name = "HP"
    foreign_rolls = (RollKind.ACCUMULATION, RollKind.PAIN, RollKind.TREAT)

    def harm(
        self,
        prepared: PreparedHit,
        got: Penetration,
        portions: Sequence[Portion],
        severity_die: int,
    ) -> Harm:
        victim, sheet, location = prepared.target, prepared.target.sheet, prepared.location
        injury, steps = _injury(prepared, portions)
        if not injury:
            return Harm(Grade("No injury"), steps=tuple(steps))
        crippling = _crippling(victim, location, injury)
        part_is_spent = victim.wound(location.id).injury + injury >= part_hp(sheet, location)
        if severs(
            prepared, got, part_is_spent and not sheet.has(Trait.DIFFUSE), injury >= sheet.hp
        ):
            return Harm(Grade("Severed", scale.CRIPPLED), severed=True, steps=tuple(steps))
        if is_independent(sheet, location):
            steps.append(Step(f"The part bears it alone, on its {part_hp(sheet, location)} HP"))
            grade = Grade(f"{injury} HP to the part", severity_of(sheet, injury))
            return Harm(grade, part_injury=injury, crippling=crippling, steps=tuple(steps))
        if location.role.is_appendage and prepared.hit.overrule.injury is None:
            if injury > (needed := needed_to_cripple(sheet, location)):
                steps.append(Step(f"The most that the {prepared.place} passes on", str(needed)))
            injury = min(injury, needed)
        shock = min(_MOST_SHOCK, injury // hp_per_point(sheet))
        role = wounding_role(sheet, location, prepared.damage.type)
        owed = death_checks(victim, injury)
        if 2 * injury > sheet.hp or crippling:
            owed.append(checks.knockdown_check(sheet, role))
        elif shock and role in _STUNNING_ROLES:
            owed.append(checks.knockdown_check(sheet, None))
        left = current_hp(victim) - injury
        steps.append(Step(f"HP {number(current_hp(victim))} becomes", number(left)))
        return Harm(
            Grade(f"{injury} HP of injury", severity_of(sheet, injury)),
            injury=injury,
            crippling=crippling,
            shock=shock_from(shock, sheet, location, prepared.damage.type),
            bleeds=may_bleed(prepared) and prepared.damage.type.is_edged and got.breached,
            killed=_is_fatal(victim, left),
            dispersed=sheet.has(Trait.BODY_OF_SWARM) and left <= 0,
            checks=tuple(owed),
            steps=tuple(steps),
        )

    def record(self, victim: Combatant, location: Location, harm: Harm) -> Combatant:
        wound = victim.wound(location.id)
        wound = with_injury(wound, wound.injury + harm.injury + harm.part_injury)
        crippling = worse_crippling(wound.crippling, harm.crippling)
        return victim.with_wound(location.id, wound.but(crippling=crippling))

    def adopt(self, combatant: Combatant) -> Combatant:
        for location, wound in list(combatant.wounded()):
            if wound.severity is not None and not wound.injury:
                injury = scale.least_points(scale.robustness(combatant.sheet) + wound.severity)
                if location.role.is_appendage:
                    injury = min(injury, needed_to_cripple(combatant.sheet, location))
                combatant = combatant.change_wound(location.id, injury=injury)
        return combatant

    def set_wound(self, combatant: Combatant, location: Location, size: int | None) -> Combatant:
        wound = combatant.wound(location.id)
        if (size or 0) == wound.injury:
            return combatant
        return combatant.with_wound(location.id, with_injury(wound, size or 0))

    def measure(self, combatant: Combatant) -> tuple[str, str]:
        losses = [f"{place.name} −{hurt.injury}" for place, hurt in own_wounds(combatant)]
        losses.append(f"Bleeding and exhaustion −{combatant.hp_drained}")
        source = [f"HP {combatant.sheet.hp}", *(loss for loss in losses if not loss.endswith("−0"))]
        return f"{number(current_hp(combatant))}/{combatant.sheet.hp}", "\n".join(source)

    def wound_grade(self, combatant: Combatant, wound: Wound) -> Grade | None:
        if not wound.injury:
            return None
        return Grade(f"−{wound.injury} HP", severity_of(combatant.sheet, wound.injury))

    def state(self, combatant: Combatant) -> Grade | None:
        left, full = current_hp(combatant), combatant.sheet.hp
        grades = (
            (left <= -_DESTROYED_MULTIPLE * full, Grade("Destroyed", scale.DESTRUCTION)),
            (left <= -full, Grade("Near death", scale.MORTAL)),
            (left <= 0, Grade("Collapsing", scale.CRIPPLED)),
            (self.is_reeling(combatant), Grade("Reeling", scale.REELING)),
            (2 * left < full, Grade("Badly hurt", scale.MAJOR)),
            (left < full, Grade("Hurt", scale.MINOR)),
        )
        return next((grade for holds, grade in grades if holds), None)

    def is_reeling(self, combatant: Combatant) -> bool:
        return 3 * current_hp(combatant) < combatant.sheet.hp

    def is_spent(self, combatant: Combatant) -> bool:
        return current_hp(combatant) <= 0

    def is_killed(self, combatant: Combatant) -> bool:
        return _is_fatal(combatant, current_hp(combatant))

    def shock_points(self, shocks: Sequence[Shock]) -> int:
        total = sum(shock.points for shock in shocks)
        doubled = sum(shock.points for shock in shocks if shock.doubled)
        return min(_MOST_SHOCK, total) + min(_MOST_SHOCK, doubled)

    def turn_checks(self, combatant: Combatant) -> list[Check]:
        left, sheet = current_hp(combatant), combatant.sheet
        if left > 0:
            return []
        return [checks.consciousness_check(sheet, Term(f"HP {number(left)}", -(-left // sheet.hp)))]


def hp_lost(combatant: Combatant) -> int:
    return combatant.hp_drained + sum(wound.injury for _, wound in own_wounds(combatant))


def current_hp(combatant: Combatant) -> int:
    return combatant.sheet.hp - hp_lost(combatant)


def hp_per_point(sheet: Sheet) -> int:
    """How many HP make a point of shock, or a day's healing."""
    return max(1, sheet.hp // 10)


def part_hp(sheet: Sheet, location: Location) -> int:
    return math.ceil(Fraction(sheet.hp, 3 if location.role.is_extremity else 2))


def needed_to_cripple(sheet: Sheet, location: Location) -> int:
    share = 10 if location.role is Role.EYE else 2 if location.role.is_limb else 3
    return sheet.hp // share + 1


def death_checks(victim: Combatant, loss: int) -> list[Check]:
    before, sheet = current_hp(victim), victim.sheet
    return [
        checks.death_check(sheet)
        for multiple in _DEATH_ROLL_MULTIPLES
        if before > -multiple * sheet.hp >= before - loss
    ]


def _is_fatal(victim: Combatant, hp_left: int) -> bool:
    sheet = victim.sheet
    multiple = 1 if sheet.has(Trait.BODY_OF_SWARM) else _DEAD_MULTIPLE
    if sheet.has(Trait.UNKILLABLE) or victim.part_of:
        multiple = _DESTROYED_MULTIPLE
    return hp_left <= -multiple * sheet.hp


def with_injury(wound: Wound, injury: int) -> Wound:
    bleeding = wound.bleeding if injury else None
    return wound.but(injury=injury, severity=None, days=0, bleeding=bleeding)


def _injury(prepared: PreparedHit, portions: Sequence[Portion]) -> tuple[int, list[Step]]:
    injury, steps = 0, []
    if portions:
        reduction = damage_reduction(prepared.target.sheet, prepared.damage.type)
        if prepared.hit.vulnerability != 1:
            steps.append(Step("Vulnerability", f"× {number(prepared.hit.vulnerability)}"))
        if reduction != 1:
            steps.append(Step("Damage Reduction", f"÷ {reduction}"))
        value = sum(portion.value for portion in portions) * prepared.hit.vulnerability / reduction
        injury = max(1, math.floor(value))
        steps.append(Step("Injury, at least 1" if value < 1 else "Injury", str(injury)))
        if is_capped_as_diffuse(prepared) and injury > (
            cap := 1 if prepared.damage.type.is_pointed else 2
        ):
            injury = cap
            steps.append(Step("The most for a Diffuse target", str(cap)))
    if prepared.hit.overrule.injury is not None:
        injury = prepared.hit.overrule.injury
        steps.append(Step("Injury overruled", str(injury)))
    return injury, steps


def _crippling(victim: Combatant, location: Location, injury: int) -> Crippling | None:
    sheet = victim.sheet
    if sheet.has(Trait.DIFFUSE) or not (location.role.is_appendage or location.role is Role.EYE):
        return None
    needed = needed_to_cripple(sheet, location)
    unbreakable = location.role.is_appendage and sheet.has(Trait.UNBREAKABLE_BONES)
    if location.role.is_appendage and injury >= 2 * needed and not unbreakable:
        return Crippling.DESTROYED
    if is_independent(sheet, location):
        injury, needed = injury + victim.wound(location.id).injury, part_hp(sheet, location)
    return Crippling.FRESH if injury >= needed * (1 + unbreakable) else None
