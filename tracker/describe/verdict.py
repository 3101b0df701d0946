"""The headline of a wound."""

from tracker.model.body import Location
from tracker.model.wound import Crippling
from tracker.rules import scale
from tracker.rules.anatomy import part_name
from tracker.rules.injury.harm import Grade, Harm
from tracker.text import capital


def verdict(harm: Harm, location: Location) -> Grade:
    """The headline: the wound, and what it does to the part or the victim."""
    part = part_name(location)
    if harm.severed:
        return Grade(f"{capital(part)} severed", harm.grade.level)
    label, level = harm.grade
    if harm.crippling:
        label += f", {part} {'destroyed' if harm.crippling is Crippling.DESTROYED else 'crippled'}"
        level = max(level or 0, scale.CRIPPLED)
    if harm.killed:
        return Grade(f"{label}, dead", max(level or 0, scale.FATAL))
    return Grade(f"{label}, dispersed" if harm.dispersed else label, level)
