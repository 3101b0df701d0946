"""Someone in a fight: their own copy of a sheet, and what has happened to them."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import Any, Self

from pydantic import Field

from tracker.model.armor import ArmorPiece
from tracker.model.attack import Attack
from tracker.model.base import Frozen, Name, SetOf, Tally
from tracker.model.body import Location
from tracker.model.effect import Effect, Restraint
from tracker.model.sheet import Sheet
from tracker.model.tactics import Tactics
from tracker.model.wound import UNHURT, Countdown, Wound


class Side(StrEnum):
    PARTY = auto()
    ALLY = auto()
    FOE = auto()


class Posture(StrEnum):
    STANDING = auto()
    CROUCHING = auto()
    KNEELING = auto()
    SITTING = auto()
    CRAWLING = auto()
    PRONE = auto()


class Condition(StrEnum):
    STUNNED = auto()
    RECOVERING_FROM_STUN = auto()
    UNCONSCIOUS = auto()
    # No longer Dying, but down with a mortal wound.
    STABILIZED = auto()
    DEAD = auto()
    FLED = auto()
    YIELDED = auto()
    RETREATING = auto()
    # Not a Maneuver, since a Wait goes with the one that it is to become.
    WAITING = auto()
    TOO_TIRED_TO_ACT = auto()
    PAIN_MASTERED = auto()
    SCATTERED = auto()
    DISPERSED = auto()
    UNDER_CARE = auto()
    HIDDEN = auto()

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Maneuver(StrEnum):
    """What a combatant chose on their turn, where that matters until their next."""

    ALL_OUT_ATTACK = auto()
    ALL_OUT_DODGE = auto()
    ALL_OUT_PARRY = auto()
    ALL_OUT_BLOCK = auto()
    DO_NOTHING = auto()
    MOVE_AND_ATTACK = auto()

    @property
    def label(self) -> str:
        return self.replace("_", " ").title().replace("All Out", "All-Out").replace("And", "and")


class Shock(Frozen):
    """One hit's shock, before traits."""

    points: int = Field(ge=1, le=4)
    location: str
    doubled: bool = False
    cause: str = ""
    # The victim's turn has begun since, so this ends with that turn.
    ending: bool = False


class SeveredFrom(Frozen):
    owner: str
    location: str


class Combatant(Frozen):
    id: str
    name: Name
    side: Side = Side.FOE
    posture: Posture = Posture.STANDING
    maneuver: Maneuver | None = None
    conditions: SetOf[Condition] = frozenset()
    wounds: Mapping[str, Wound] = {}
    shocks: tuple[Shock, ...] = ()
    # HP lost at no location, to bleeding or exhaustion.
    hp_drained: Tally = 0
    fp_lost: Tally = 0
    # Maximum FP lost to bleeding; also counted in `fp_lost`.
    blood_loss: Tally = 0
    dying: Countdown | None = None
    # Each holds until the next hurt.
    has_come_round: bool = False
    is_bandaged: bool = False
    is_treated: bool = False
    seconds_unconscious: Tally = 0
    seconds_to_reform: Tally = 0
    seconds_rested: Tally = 0
    seconds_regenerating: Tally = 0
    effects: tuple[Effect, ...] = ()
    # The DR that each piece has lost, by its id.
    wear: Mapping[str, Tally] = {}
    # What it stands behind. With no locations, that covers them all.
    cover: ArmorPiece | None = None
    last_attack: Attack | None = None
    tactics: Tactics = Tactics()
    part_of: SeveredFrom | None = None
    sheet: Sheet

    def sides_with(self, other: "Combatant") -> bool:
        """The party and its allies are one side."""
        return (self.side is Side.FOE) == (other.side is Side.FOE)

    def is_(self, *any_of: Condition) -> bool:
        return not self.conditions.isdisjoint(any_of)

    @property
    def is_dead(self) -> bool:
        return Condition.DEAD in self.conditions

    @property
    def is_senseless(self) -> bool:
        return self.is_(Condition.UNCONSCIOUS, Condition.DISPERSED, Condition.DEAD)

    @property
    def is_stunned(self) -> bool:
        return self.is_(Condition.STUNNED) or self.is_restrained(Restraint.STUNNED)

    @property
    def is_out_of_sight(self) -> bool:
        """Of the players."""
        return self.is_(Condition.HIDDEN) or self.is_restrained(Restraint.IN_RESERVE)

    @property
    def fp(self) -> int:
        return self.sheet.full_fp - self.fp_lost

    def wound(self, location_id: str) -> Wound:
        return self.wounds.get(location_id, UNHURT)

    def wounded(self) -> Iterator[tuple[Location, Wound]]:
        """The wounds, in the body plan's order."""
        if self.wounds:
            for location in self.sheet.body.locations:
                if location.id in self.wounds:
                    yield location, self.wounds[location.id]

    def with_wound(self, location_id: str, wound: Wound) -> Self:
        wounds = {**self.wounds, location_id: wound}
        if wound == UNHURT:
            del wounds[location_id]
        return self.but(wounds=wounds)

    def change_wound(self, location_id: str, **changes: Any) -> Self:
        return self.with_wound(location_id, self.wound(location_id).but(**changes))

    def change_tactics(self, **changes: Any) -> Self:
        tactics = self.tactics.but(**changes)
        return self if tactics == self.tactics else self.but(tactics=tactics)

    def is_restrained(self, restraint: Restraint) -> bool:
        return bool(self.effects) and any(restraint in one.restraints for one in self.effects)

    def restrained_by(self, *any_of: Restraint) -> list[str]:
        """The names of the effects that bring any of these."""
        return [one.name for one in self.effects if not one.restraints.isdisjoint(any_of)]

    def with_effect(self, effect: Effect) -> Self:
        """In place of any of the same name."""
        return self.but(effects=(*self.without_effects(effect.name).effects, effect))

    def without_effects(self, *names: str) -> Self:
        folded = {name.casefold() for name in names}
        kept = [effect for effect in self.effects if effect.name.casefold() not in folded]
        return self if len(kept) == len(self.effects) else self.but(effects=kept)

    def effect(self, name: str) -> Effect | None:
        return next((one for one in self.effects if one.name.casefold() == name.casefold()), None)

    def gaining(self, *conditions: Condition) -> Self:
        return self.but(conditions=self.conditions.union(conditions))

    def losing(self, *conditions: Condition) -> Self:
        if not self.is_(*conditions):
            return self
        return self.but(conditions=self.conditions.difference(conditions))
