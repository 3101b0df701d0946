"""How bad the wound at a location is, for a chip or the color of a figure."""

from tracker.describe.overview import loss_in_a_word
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules import scale
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.text import capital


def grade_at(
    who: Combatant, location: Location, rules: Switches, with_severity: bool = True
) -> Grade | None:
    """In a word, with a number only where it says what it measures."""
    system, wound = injury_system(rules), who.wound(location.id)
    grade = system.wound_grade(who, wound)
    level = grade.level if grade else None
    word, size = "", grade.label if grade else ""
    if level is not None and system.size_names:
        word = scale.severity_word(level)
        size = (
            f"{system.size_heading.lower()} {system.written_size(wound)}" if with_severity else ""
        )
    if loss := loss_in_a_word(wound, who.sheet):
        word, level = capital(loss), max(scale.CRIPPLED, level or 0)
    return Grade(" · ".join(filter(None, (word, size))), level) if word or size else None
