"""Who bleeds, and when they next roll for it."""

from tracker.model.combatant import Combatant
from tracker.model.roll import Check, WoundCheck
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Countdown
from tracker.rules.injury import injury_system
from tracker.text import MINUTE


def can_bleed(sheet: Sheet, rules: Switches) -> bool:
    if not rules.bleeding or sheet.has(Trait.NO_BLOOD):
        return False
    # Blood loss that costs FP takes nothing from what has none.
    return bool(injury_system(rules).bleeding_loss(1).hp or sheet.full_fp)


def bleeding_checks(patient: Combatant, rules: Switches) -> list[tuple[WoundCheck, int]]:
    """Each bleeding roll that a patient faces, with the seconds until it is due."""
    if patient.is_dead or not can_bleed(patient.sheet, rules):
        return []
    soonest: dict[WoundCheck, int] = {}
    for location, wound in patient.wounded():
        if wound.bleeding:
            check = injury_system(rules).bleeding_check(patient, location)
            soonest[check] = min(wound.bleeding.seconds, soonest.get(check, MINUTE))
    return list(soonest.items())


def flows(patient: Combatant, check: Check) -> dict[str, Countdown]:
    """The bleeding that a roll is about, by location."""
    return {
        place: wound.bleeding
        for place, wound in patient.wounds.items()
        if wound.bleeding and check.location in (None, place)
    }
