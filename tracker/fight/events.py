"""What an action did, as facts. `describe` words them for the log."""

from enum import StrEnum, auto
from typing import NamedTuple

from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.roll import Outcome, OwedRoll, RollKind
from tracker.model.switches import Switches
from tracker.rules.hit import HitResult


class Happening(StrEnum):
    """The events that need no more than whom they are about, and one detail."""

    WAITS = auto()
    REFORMS = auto()
    NOTE_ENDS = auto()
    FAINTS_FROM_EXHAUSTION = auto()
    LOSES_HP_FOR_FP = auto()
    DIES = auto()
    DIES_OF_BEING_FRAGILE = auto()
    PART_JOINS = auto()
    SHEET_CHANGED = auto()
    STATE_SET = auto()
    AID_BEGINS = auto()
    HEALED = auto()
    REPAIRED = auto()
    WOUND_HEALS = auto()
    PAIN_ENDS = auto()
    LOSES_FP_TO_AGONY = auto()
    WAKES = auto()
    YIELDS = auto()
    DIES_WITH_ITS_HEAD = auto()


class Happened(NamedTuple):
    what: Happening
    who: Combatant
    detail: int | str = ""


class FightBegan(NamedTuple):
    pass


class FightEnded(NamedTuple):
    pass


class Struck(NamedTuple):
    attacker: Combatant | None
    result: HitResult


class RollSettled(NamedTuple):
    roll: OwedRoll
    # The dice, where they were given, and the GM's modifier to the target.
    total: int | None
    modifier: int
    # None where the roll was for an amount or, with no total, was waived.
    outcome: Outcome | None
    before: Combatant
    after: Combatant


class RollLapsed(NamedTuple):
    """A replay found that a roll which had been answered is no longer owed."""

    combatant: str
    kind: RollKind


class TimePassed(NamedTuple):
    seconds: int
    resting: bool
    seconds_left: int


class TimePassedFor(NamedTuple):
    before: Combatant
    after: Combatant
    meanwhile: "tuple[Event, ...]"


class WoundSet(NamedTuple):
    who: Combatant
    location: Location


class RulesChanged(NamedTuple):
    old: Switches
    new: Switches


class Joined(NamedTuple):
    newcomers: tuple[Combatant, ...]


class BroughtIn(NamedTuple):
    newcomers: tuple[Combatant, ...]


class Removed(NamedTuple):
    leavers: tuple[Combatant, ...]


class Reattached(NamedTuple):
    owner: Combatant
    location: Location


class Remarked(NamedTuple):
    text: str


class Corrected(NamedTuple):
    # The names of the step that was changed, and of those that no longer apply.
    step: str
    removed: bool
    lapsed: tuple[str, ...]


Event = (
    Happened
    | FightBegan
    | FightEnded
    | Struck
    | RollSettled
    | RollLapsed
    | TimePassed
    | TimePassedFor
    | WoundSet
    | RulesChanged
    | Joined
    | BroughtIn
    | Removed
    | Reattached
    | Remarked
    | Corrected
)
