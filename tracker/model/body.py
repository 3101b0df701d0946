"""Body plans: where a creature can be hit."""

from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from tracker.errors import InputError
from tracker.model.base import DiceText, Frozen, Name, Score

LARGE_AREA = "large_area"


class Role(StrEnum):
    """How a location wounds."""

    SKULL = "skull"
    FACE = "face"
    EYE = "eye"
    NECK = "neck"
    TORSO = "torso"
    VITALS = "vitals"
    GROIN = "groin"
    ARM = "arm"
    LEG = "leg"
    WING = "wing"
    HAND = "hand"
    FOOT = "foot"
    TAIL = "tail"
    FIN = "fin"

    @property
    def is_limb(self) -> bool:
        return self in (Role.ARM, Role.LEG, Role.WING)

    @property
    def is_extremity(self) -> bool:
        return self in (Role.HAND, Role.FOOT, Role.TAIL, Role.FIN)

    @property
    def is_appendage(self) -> bool:
        return self.is_limb or self.is_extremity


class Location(Frozen):
    id: Name
    name: Name
    role: Role
    penalty: int = 0
    # The random rolls that land here. Locations that share one, as hands do, are equally likely.
    rolls: tuple[int, ...] = ()
    dr: Score = 0
    # What this hangs from, and leaves with if that is severed.
    parent: str | None = None


class BodyPlan(Frozen):
    name: Name
    figure: str = "humanoid"
    roll: DiceText = "3d"
    locations: tuple[Location, ...] = Field(min_length=1, max_length=100)

    @model_validator(mode="after")
    def _ids_are_distinct(self) -> Self:
        ids = {location.id for location in self.locations} - {LARGE_AREA}
        if len(ids) < len(self.locations):
            raise ValueError(f"each location needs an id of its own, other than {LARGE_AREA}")
        return self

    @property
    def core(self) -> Location:
        """The torso, or what stands in for it."""
        torsos = (location for location in self.locations if location.role is Role.TORSO)
        return next(torsos, self.locations[0])

    def find(self, location_id: str) -> Location:
        for location in self.locations:
            if location.id == location_id:
                return location
        known = ", ".join(location.id for location in self.locations)
        raise InputError(f"There is no location “{location_id}”; this body has {known}")

    def with_attached(self, part: Location) -> tuple[Location, ...]:
        return (part, *(location for location in self.locations if location.parent == part.id))
