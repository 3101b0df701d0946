"""What the program remembers of a combatant's attacks and defenses."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from tracker.model.base import MAX_SCORE, Frozen, SetOf, Tally

Yards = Annotated[float, Field(ge=0, le=MAX_SCORE)]
# Among the weapons, what every Block needs. No weapon's own id has a bracket.
SHIELD = "(shield)"
# And what a sheet parries with, if it lists no melee attack.
UNLISTED_WEAPON = "(weapon)"


class Mishap(StrEnum):
    UNREADY = auto()
    DROPPED = auto()
    BROKEN = auto()


class Aim(Frozen):
    foe: str
    weapon: str
    turns: int = Field(ge=1, le=3)
    # It was taken in this turn, and so cannot grow until the next.
    is_fresh: bool = True


class Opening(Frozen):
    """What an Evaluate or a Feint has won against one foe."""

    foe: str
    amount: Tally
    # Its owner's turn has begun since, so it ends with that turn.
    ending: bool = False


class Tactics(Frozen):
    """Weapons and foes go by id, and magazines by `Attack.magazine`."""

    target: str | None = None
    ranges: Mapping[str, Yards] = {}
    aim: Aim | None = None
    evaluation: Opening | None = None
    feints: tuple[Opening, ...] = ()
    # These last until the combatant's next turn. The sheet's own Parry has the weapon "".
    attacks_made: Tally = 0
    parries: Mapping[str, Tally] = {}
    has_blocked: bool = False
    retreated_from: str | None = None
    unbalanced: SetOf[str] = frozenset()
    # These outlast the fight.
    mishaps: Mapping[str, Mishap] = {}
    shots_spent: Mapping[str, Tally] = {}
    seconds_to_reload: Mapping[str, Tally] = {}

    def feint_against(self, foe: str) -> int:
        return next((one.amount for one in self.feints if one.foe == foe), 0)

    def evaluation_of(self, foe: str) -> int:
        return self.evaluation.amount if self.evaluation and self.evaluation.foe == foe else 0

    def without_foe(self, foe: str) -> "Tactics":
        """Without the Aim, Evaluate and Feint against one who has left."""
        return self.but(
            aim=None if self.aim and self.aim.foe == foe else self.aim,
            evaluation=None if self.evaluation_of(foe) else self.evaluation,
            feints=[one for one in self.feints if one.foe != foe],
        )
