"""The headline of a wound."""

from tracker.describe.overview import loss_in_a_word
from tracker.describe.terms import condition_name
from tracker.model.body import Location
from tracker.model.combatant import Condition
from tracker.model.sheet import Sheet
from tracker.model.wound import Wound
from tracker.rules import scale
from tracker.rules.anatomy import part_name
from tracker.rules.hit import HitResult
from tracker.rules.injury.harm import Grade, Harm
from tracker.text import capital


def verdict(harm: Harm, location: Location, sheet: Sheet) -> Grade:
    """The headline: the wound, and what it does to the part or the victim."""
    if harm.severed:
        return Grade(f"{capital(part_name(location))} severed", harm.grade.level)
    label, level = harm.grade
    if loss := loss_in_a_word(Wound(crippling=harm.crippling), sheet):
        label += f", {location.name.lower()} {loss}"
        level = max(level or 0, scale.CRIPPLED)
    if harm.killed:
        dead = condition_name(Condition.DEAD, sheet).lower()
        return Grade(f"{label}, {dead}", max(level or 0, scale.FATAL))
    return Grade(f"{label}, dispersed" if harm.dispersed else label, level)


def verdict_on(result: HitResult) -> Grade:
    return verdict(result.harm, result.prepared.location, result.prepared.target.sheet)
