"""Bleeding, aid and healing, under either injury system."""

import math
from abc import ABC, abstractmethod
from fractions import Fraction

from tracker.errors import InputError
from tracker.model.body import Location
from tracker.model.combatant import Combatant, Condition
from tracker.model.roll import Check, RollKind
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Crippling, Wound
from tracker.rules import checks, scale
from tracker.rules.anatomy import is_independent
from tracker.rules.conditional import ConditionalInjury, mortal_wound_check, with_severity
from tracker.rules.hit_points import hp_lost, hp_per_point, with_injury
from tracker.rules.steps import Term
from tracker.text import DAY, HOUR, MINUTE, signed

# Seconds, and the HP that come back in each such span.
REGENERATION = {
    "slow": (12 * HOUR, 1),
    "regular": (HOUR, 1),
    "fast": (MINUTE, 1),
    "very_fast": (1, 1),
    "extreme": (1, 10),
}
WORST_TREATABLE = -3


class Recovery(ABC):
    # Whether bleeding and exhaustion cost HP, and whether a crippled part rolls for how long.
    counts_hp: bool

    def __init__(self, rules: Switches) -> None:
        self.rules = rules

    @abstractmethod
    def bleeding_check(self, patient: Combatant, location: Location) -> Check:
        """The roll for a bleeding wound. Without a location, it stands for them all."""

    @abstractmethod
    def dying_check(self, patient: Combatant) -> Check: ...

    @abstractmethod
    def seconds_between_death_rolls(self, rolls_made: int) -> int: ...

    @abstractmethod
    def aid_check(
        self, kind: RollKind, patient: Combatant, location: Location, skill: int
    ) -> Check:
        """The roll to bandage, treat or stabilize. Refuses aid that cannot help."""

    @abstractmethod
    def heal(self, patient: Combatant, hp: int, location: Location | None) -> Combatant:
        """Magic, at a location, or Regeneration, at none."""

    @abstractmethod
    def rest(self, patient: Combatant, seconds: int) -> Combatant: ...

    @abstractmethod
    def rest_check(self, patient: Combatant) -> Check | None:
        """The roll that a full day of rest calls for."""

    @abstractmethod
    def seconds_to_heal(self, patient: Combatant, location: Location | None) -> int | None:
        """The rest that a wound needs, or that all of them do; None if rest will not do it."""


class ConditionalRecovery(Recovery):
    counts_hp = False

    def bleeding_check(self, patient: Combatant, location: Location) -> Check:
        terms = Term("bleeding", -2), _against_severity(patient.wound(location.id).severity)
        return checks.ht_check(RollKind.BLEEDING, patient.sheet, *terms, location=location.id)

    def dying_check(self, patient: Combatant) -> Check:
        return mortal_wound_check(patient.sheet, self._mortal_severity(patient))

    def seconds_between_death_rolls(self, rolls_made: int) -> int:
        return (MINUTE, HOUR, 12 * HOUR)[min(rolls_made, 2)]

    def aid_check(
        self, kind: RollKind, patient: Combatant, location: Location, skill: int
    ) -> Check:
        if kind is RollKind.STABILIZE:
            term = _against_severity(self._mortal_severity(patient))
            return checks.check(kind, Term("Surgery", skill), term)
        wound, place = patient.wound(location.id), location.name.lower()
        if kind is RollKind.TREAT:
            if wound.severity is None or wound.severity > WORST_TREATABLE:
                raise InputError(
                    f"Only a wound of −3 or lighter can be treated, and the {place} has none"
                )
            if wound.treated:
                raise InputError(f"The wound to the {place} has been treated once already")
        term = _against_severity(wound.severity)
        return checks.check(kind, Term("First Aid", skill), term, location=location.id)

    def heal(self, patient: Combatant, hp: int, location: Location | None) -> Combatant:
        return self._mend(patient, Fraction(hp), location)

    def rest(self, patient: Combatant, seconds: int) -> Combatant:
        if patient.sheet.has(Trait.UNHEALING):
            return patient
        return self._mend(patient, Fraction(seconds, DAY) / _time_factor(patient), None)

    def rest_check(self, patient: Combatant) -> Check | None:
        return None

    def seconds_to_heal(self, patient: Combatant, location: Location | None) -> int | None:
        if location is None:
            places = [place for place, wound in patient.wounded() if wound.is_open]
            waits = [self.seconds_to_heal(patient, place) for place in places]
            return None if None in waits else max([patient.blood_loss * DAY, *filter(None, waits)])
        wound, sheet = patient.wound(location.id), patient.sheet
        pace = Fraction(0) if sheet.has(Trait.UNHEALING) else 1 / (DAY * _time_factor(patient))
        pace += _regenerated_per_second(patient)
        return math.ceil(wound.days / pace) if pace and _can_heal(patient, wound) else None

    def set_severity(self, patient: Combatant, location: Location, wound: Wound) -> Combatant:
        """Store a lightened wound. A crippled part works again once it is light enough."""
        if wound.crippling not in (None, Crippling.DESTROYED, Crippling.PERMANENT) and (
            wound.severity is None
            or not ConditionalInjury(self.rules).crippling(patient.sheet, location, wound.severity)
        ):
            wound = wound.but(crippling=None, lasting_seconds=0)
        return patient.with_wound(location.id, wound)

    def _mend(self, patient: Combatant, days: Fraction, only: Location | None) -> Combatant:
        for location, wound in list(patient.wounded()):
            if only in (None, location) and _can_heal(patient, wound):
                left = wound.days - days
                if left > 0:
                    rows = scale.SEVERITIES.items()
                    severity = next(level for level, row in rows if (row.days or left) >= left)
                    wound = wound.but(severity=severity, days=left, injury=0)
                else:
                    wound = with_severity(wound, None)
                patient = self.set_severity(patient, location, wound)
        return patient

    def _mortal_severity(self, patient: Combatant) -> int:
        worst = ConditionalInjury(self.rules).worst(patient) or 0
        return min(max(worst, scale.MORTAL), scale.FATAL - 1)


class HitPointRecovery(Recovery):
    counts_hp = True

    def bleeding_check(self, patient: Combatant, location: Location) -> Check:
        lost = hp_lost(patient)
        term = Term(f"{lost} HP lost", -(lost // 5))
        return checks.ht_check(RollKind.BLEEDING, patient.sheet, term)

    def dying_check(self, patient: Combatant) -> Check:
        return checks.ht_check(RollKind.SURVIVAL, patient.sheet)

    def seconds_between_death_rolls(self, rolls_made: int) -> int:
        return 30 * MINUTE

    def aid_check(
        self, kind: RollKind, patient: Combatant, location: Location, skill: int
    ) -> Check:
        if kind is RollKind.TREAT:
            raise InputError("Under hit points, give First Aid's HP back with Heal")
        return checks.check(
            kind, Term("Surgery" if kind is RollKind.STABILIZE else "First Aid", skill)
        )

    def heal(self, patient: Combatant, hp: int, location: Location | None) -> Combatant:
        left = hp
        # The chosen wound heals first, then the others from the lightest up, then blood loss.
        in_order = sorted(patient.wounded(), key=lambda one: (one[0] != location, one[1].injury))
        for place, wound in in_order:
            if is_independent(patient.sheet, place):
                healed = min(hp, wound.injury) if location in (None, place) else 0
                left -= healed if place == location else 0
            else:
                healed = min(left, wound.injury)
                left -= healed
            if healed:
                patient = patient.with_wound(place.id, with_injury(wound, wound.injury - healed))
        patient = patient.but(hp_drained=max(0, patient.hp_drained - left))
        for place, wound in list(patient.wounded()):
            if wound.crippling is Crippling.TEMPORARY and not hp_lost(patient) + wound.injury:
                patient = patient.change_wound(place.id, crippling=None)
        return patient

    def rest(self, patient: Combatant, seconds: int) -> Combatant:
        return patient

    def rest_check(self, patient: Combatant) -> Check | None:
        sheet = patient.sheet
        hurt = patient.hp_drained or any(wound.injury for wound in patient.wounds.values())
        if not hurt or sheet.has(Trait.UNHEALING):
            return None
        return checks.ht_check(
            RollKind.REST,
            sheet,
            Term("Rapid Healing", 5 * sheet.has(Trait.RAPID_HEALING)),
            Term("a physician", int(patient.is_(Condition.UNDER_CARE))),
            stake=hp_per_point(sheet) * (2 if sheet.has(Trait.VERY_RAPID_HEALING) else 1),
        )

    def seconds_to_heal(self, patient: Combatant, location: Location | None) -> int | None:
        """The average, since each day's healing is rolled for."""
        check = self.rest_check(patient)
        pace = checks.chance(check.target) * check.stake / DAY if check else Fraction(0)
        pace += _regenerated_per_second(patient)
        to_heal = hp_lost(patient)
        if location:
            injury = patient.wound(location.id).injury
            to_heal = sum(one.injury for one in patient.wounds.values() if one.injury <= injury)
        return math.ceil(to_heal / pace) if pace and to_heal else None


def recovery(rules: Switches) -> Recovery:
    return ConditionalRecovery(rules) if rules.injury == "conditional" else HitPointRecovery(rules)


def bleeding_checks(patient: Combatant, rules: Switches) -> list[tuple[Check, int]]:
    """Each bleeding roll that a patient faces, with the seconds until it is due."""
    if not rules.bleeding or patient.is_dead or patient.sheet.has(Trait.NO_BLOOD):
        return []
    soonest: dict[Check, int] = {}
    for location, wound in patient.wounded():
        if wound.bleeding:
            check = recovery(rules).bleeding_check(patient, location)
            soonest[check] = min(wound.bleeding.seconds, soonest.get(check, MINUTE))
    return list(soonest.items())


def _against_severity(severity: int | None) -> Term:
    return Term(f"severity {signed(severity or 0)} gives", -(severity or 0))


def _can_heal(patient: Combatant, wound: Wound) -> bool:
    if wound.severity in (None, scale.DESTRUCTION):
        return False
    return not (patient.dying and (wound.severity or 0) >= scale.MORTAL)


def _regenerated_per_second(patient: Combatant) -> Fraction:
    if not patient.sheet.regeneration:
        return Fraction(0)
    span, hp = REGENERATION[patient.sheet.regeneration]
    return Fraction(hp, span)


def _time_factor(patient: Combatant) -> Fraction:
    factor = Fraction(7, 10) if patient.is_(Condition.UNDER_CARE) else Fraction(1)
    if patient.sheet.has(Trait.VERY_RAPID_HEALING):
        return factor / 4
    return factor / 2 if patient.sheet.has(Trait.RAPID_HEALING) else factor
