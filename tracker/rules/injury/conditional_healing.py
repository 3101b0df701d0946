"""Conditional Injury: wounds heal by the day."""

from collections.abc import Callable
from fractions import Fraction

from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Wound
from tracker.rules import scale
from tracker.rules.injury.conditional_severity import crippling_at, with_severity
from tracker.text import DAY

WORST_TREATABLE = -3


def mend(
    patient: Combatant, days: Fraction, heals: Callable[[Location, Wound], bool], rules: Switches
) -> Combatant:
    for location, wound in list(patient.wounded()):
        if wound.severity not in (None, scale.DESTRUCTION) and heals(location, wound):
            left = wound.days - days
            if left > 0:
                rows = scale.SEVERITIES.items()
                severity = next(level for level, row in rows if (row.days or left) >= left)
                wound = wound.but(severity=severity, days=left, injury=0, barred_injury=0)
            else:
                wound = with_severity(wound, None)
            patient = with_lighter_wound(patient, location, wound, rules)
    return patient


def with_lighter_wound(
    patient: Combatant, location: Location, wound: Wound, rules: Switches
) -> Combatant:
    """A crippled part works again once its wound is light enough."""
    still_cripples = wound.severity is not None and (
        crippling_at(patient.sheet, location, wound.severity, rules)
        or (patient.part_of and wound.severity >= scale.CRIPPLED)
    )
    if not (wound.is_lost_for_good or still_cripples):
        wound = wound.but(crippling=None, lasting_seconds=0)
    return patient.with_wound(location.id, wound)


def is_treatable(wound: Wound) -> bool:
    return wound.severity is not None and wound.severity <= WORST_TREATABLE and not wound.treated


def heals_by_rest(patient: Combatant, wound: Wound) -> bool:
    """A mortal wound must be stabilized first."""
    return not (patient.dying and (wound.severity or 0) >= scale.MORTAL)


def days_healed_per_second(patient: Combatant) -> Fraction:
    """By rest alone."""
    if patient.sheet.has(Trait.UNHEALING):
        return Fraction(0)
    time = Fraction(7, 10) if patient.is_(Condition.UNDER_CARE) else Fraction(1)
    if patient.sheet.has(Trait.VERY_RAPID_HEALING):
        time /= 4
    elif patient.sheet.has(Trait.RAPID_HEALING):
        time /= 2
    return 1 / (DAY * time)
