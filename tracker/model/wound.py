"""What has happened to one location."""

from enum import IntEnum, StrEnum, auto
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tracker.model.base import Exact, Frozen, Note, Tally
from tracker.text import MINUTE

Severity = Annotated[int, Field(ge=-6, le=6)]


class Pain(IntEnum):
    NONE = 0
    MILD = 1
    MODERATE = 2
    SEVERE = 3
    TERRIBLE = 4
    AGONY = 5

    @property
    def label(self) -> str:
        return self.name.title()


class Crippling(StrEnum):
    # Under hit points, how long it lasts is rolled after the fight.
    FRESH = auto()
    TEMPORARY = auto()
    LASTING = auto()
    PERMANENT = auto()
    DESTROYED = auto()


class Countdown(Frozen):
    """A roll that comes back: the seconds until it does, and a count of those before."""

    seconds: Tally = MINUTE
    streak: Tally = 0
    # The seconds between rolls, where they are not the usual ones.
    interval: Tally = 0


class Wound(Frozen):
    """Each injury system has its own measure, and clears the other's when it changes a wound.

    So switching systems there and back gives the same wounds.
    """

    severity: Severity | None = None
    days: Exact = Fraction(0)
    injury: Tally = 0
    crippling: Crippling | None = None
    lasting_seconds: Tally = 0
    severed: bool = False
    pain: Pain = Pain.NONE
    seconds_in_pain: Tally = 0
    # What Regeneration cannot heal: under hit points so much of the injury, or else the wound.
    barred_injury: Tally = 0
    is_barred: bool = False
    bleeding: Countdown | None = None
    treated: bool = False
    # Surgery's work, kept through a change of injury system.
    is_stabilized: bool = False
    note: Note = ""

    @property
    def is_open(self) -> bool:
        return self.severity is not None or self.injury > 0

    @property
    def is_lost_for_good(self) -> bool:
        return self.crippling in (Crippling.PERMANENT, Crippling.DESTROYED)


UNHURT = Wound()
