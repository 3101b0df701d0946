"""A weapon as an equipment list has it, in nobody's hands."""

from pydantic import Field

from tracker.model.attack import Attack, Level
from tracker.model.base import Frozen, Name


class Default(Frozen):
    """A skill or an attribute that a weapon can be used with."""

    name: Name
    modifier: Level = 0


class ListedMode(Frozen):
    # All that does not depend on the wielder.
    attack: Attack
    defaults: tuple[Default, ...] = ()
    # As the list writes them: modifiers such as "0U", and a range that may be a multiple of ST.
    parry: str = Field(default="", max_length=200)
    block: str = Field(default="", max_length=200)
    range: str = Field(default="", max_length=200)


class ListedWeapon(Frozen):
    name: Name
    modes: tuple[ListedMode, ...] = Field(min_length=1)
