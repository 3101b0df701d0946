"""A weapon and its modes, in a list or on a sheet, where it may be a body part or a spell."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping

from pydantic import Field, ValidationInfo, field_validator

from tracker.model.attack import Attack, Level, WeaponId
from tracker.model.base import Frozen, Name


class Weapon(Frozen):
    # Given by the sheet that it is put on, and kept through every later edit.
    id: WeaponId = ""
    name: Name
    modes: tuple[Attack, ...] = Field(min_length=1)

    @field_validator("modes")
    @classmethod
    def _stamped(cls, modes: tuple[Attack, ...], given: ValidationInfo) -> tuple[Attack, ...]:
        own = given.data.get("id", "")
        return tuple(one if one.weapon == own else one.but(weapon=own) for one in modes)


def modes_of(weapons: Iterable[Weapon]) -> tuple[Attack, ...]:
    modes = [mode for weapon in weapons for mode in weapon.modes]
    return tuple(sorted(modes, key=lambda mode: mode.order))


def orders(weapon_of_each: Iterable[Hashable]) -> Iterator[int]:
    """Each mode's `order`, which rises only where a list goes back to an earlier weapon."""
    places: dict[Hashable, int] = {}
    order = last = 0
    for weapon in weapon_of_each:
        place = places.setdefault(weapon, len(places))
        order, last = order + (place < last), place
        yield order


def regrouped(attacks: Iterable[Attack], names: Mapping[str, str]) -> tuple[Weapon, ...]:
    """The weapons whose modes these are. One that has no weapon's id becomes a weapon itself."""
    keyed = [(one.weapon or place, one) for place, one in enumerate(attacks)]
    groups: dict[Hashable, list[Attack]] = {}
    for (key, one), order in zip(keyed, orders(key for key, _ in keyed), strict=True):
        groups.setdefault(key, []).append(one.but(order=order))
    return tuple(
        Weapon(id=first.weapon, name=names.get(first.weapon, first.name), modes=(first, *others))
        for first, *others in groups.values()
    )


class Default(Frozen):
    """A skill or an attribute that a weapon can be used with."""

    name: Name
    modifier: Level = 0


def defaults_in(text: str) -> tuple[Default, ...]:
    """From "Broadsword, Shortsword-2, DX-5"."""
    parts = (one.strip() for one in re.split(r",(?![^()]*\))", text))
    found = (re.fullmatch(r"(.+?) ?([+-] ?[0-9]{1,9})?", one) for one in parts)
    return tuple(
        Default(name=one[1], modifier=int((one[2] or "0").replace(" ", ""))) for one in found if one
    )


def mode_name(weapon: str, usage: str) -> str:
    return f"{weapon} ({usage})" if usage else weapon


def without_tech_level(name: str) -> str:
    """The library tells weapons apart by it, but it is no part of their names."""
    return re.sub(r"(?<=.) \(TL[^()]*\)$", "", name)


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
