"""What tending the wounded would do, in words."""

from tracker.describe.exchange import place_name
from tracker.fight.tending import proposal, why_no_tending
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.roll import Roll
from tracker.model.vocabulary import RollKind

_VERBS = {RollKind.STABILIZE: "operates on", RollKind.BANDAGE: "bandages", RollKind.TREAT: "treats"}


def tending_lines(encounter: Encounter) -> list[str]:
    """One for each roll, such as "Ann bandages Bo’s left arm (14)", or else why there is none."""
    lines = [_line(roll, who) for who, rolls in proposal(encounter) for roll in rolls]
    return lines or [why_no_tending(encounter)]


def _line(roll: Roll, patient: Combatant) -> str:
    place = f"’s {place_name(patient, roll.location)}" if roll.location else ""
    return f"{roll.helper} {_VERBS[roll.kind]} {patient.name}{place} ({roll.target})"
