"""Which locations a combatant has, and how each one wounds."""

import math
from fractions import Fraction
from typing import Literal

from tracker.dice.damage import DamageType
from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.model.body import LARGE_AREA, Location, Role
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.sheet import Sheet
from tracker.model.traits import Trait

_REMOVED_BY = {
    Role.SKULL: Trait.NO_HEAD,
    Role.FACE: Trait.NO_HEAD,
    Role.NECK: Trait.NO_NECK,
    Role.EYE: Trait.NO_EYES,
}


def why_absent(combatant: Combatant, location: Location) -> str | None:
    trait = _REMOVED_BY.get(location.role)
    if trait and combatant.sheet.has(trait) and location != combatant.sheet.body.core:
        return f"has {trait.label}"
    if combatant.wound(location.id).severed or combatant.wound(location.parent or "").severed:
        return "has had that part severed"
    return None


def present_locations(combatant: Combatant) -> tuple[Location, ...]:
    return tuple(
        location
        for location in combatant.sheet.body.locations
        if not why_absent(combatant, location)
    )


def places_to_hit(combatant: Combatant) -> dict[str, str]:
    """Names by id: the core first, as the usual choice, and the large area last."""
    locations = combatant.sheet.body.core, *present_locations(combatant)
    return {one.id: one.name for one in locations} | {LARGE_AREA: "Large area"}


def location_to_hit(combatant: Combatant, location_id: str) -> Location:
    location = combatant.sheet.body.find(location_id)
    if reason := why_absent(combatant, location):
        raise InputError(f"The {location.name.lower()} cannot be hit: {combatant.name} {reason}")
    return location


def random_location(combatant: Combatant, roller: Roller) -> tuple[int, Location]:
    """Roll a location. Returns the total rolled too."""
    total = roller.roll(combatant.sheet.body.roll, "location")
    return total, location_for_roll(combatant, total, roller)


def location_for_roll(combatant: Combatant, total: int, roller: Roller) -> Location:
    choices = locations_for_roll(combatant, total)
    return choices[roller.roll(Dice.of(1, -1, sides=len(choices)), "which")]


def locations_for_roll(combatant: Combatant, total: int) -> list[Location]:
    """Each is as likely as the others. The core stands in for one that is absent."""
    body = combatant.sheet.body
    rolled = [location for location in body.locations if total in location.rolls] or [body.core]
    return [body.core if why_absent(combatant, location) else location for location in rolled]


def wounding_role(sheet: Sheet, location: Location, kind: DamageType) -> Role | None:
    """The role that a location wounds and stuns as; None where no location counts."""
    if sheet.has(Trait.HOMOGENOUS, Trait.DIFFUSE):
        return None
    if location.role in (Role.SKULL, Role.EYE):
        if kind is DamageType.TOXIC:
            return Role.TORSO
        if sheet.has(Trait.NO_BRAIN):
            return Role.FACE
    if location.role in (Role.VITALS, Role.GROIN) and sheet.has(Trait.NO_VITALS):
        return Role.TORSO
    return location.role


def is_independent(sheet: Sheet, location: Location) -> bool:
    """Whether the location keeps its wounds to itself."""
    return location.role.is_appendage and sheet.has(Trait.INDEPENDENT_BODY_PARTS)


def is_system(sheet: Sheet, location: Location) -> bool:
    """Whether the location is part of a machine that a major wound knocks out."""
    return sheet.has(Trait.MACHINE) and location != sheet.body.core


def is_out_of_use(combatant: Combatant, location: Location) -> bool:
    return not _parts_out_of_use(combatant).isdisjoint((location.id, location.parent))


def has_a_part_out_of_use(combatant: Combatant) -> bool:
    """Seldom so, and quicker to ask than which."""
    return bool(_parts_out_of_use(combatant))


def _parts_out_of_use(who: Combatant) -> set[str]:
    out = {place for place, wound in who.wounds.items() if wound.crippling or wound.severed}
    return out | {
        e.location for e in who.effects if e.location and e.condition is Condition.PART_OUT
    }


def arm_of(sheet: Sheet, side: Literal["weapon", "shield"]) -> list[Location]:
    """The arm and the hand that hold a weapon, or a shield."""
    is_left = sheet.has(Trait.LEFT_HANDED) == (side == "weapon")
    return [
        location
        for location in sheet.body.locations
        if location.role in (Role.ARM, Role.HAND)
        and location.side == ("left" if is_left else "right")
    ]


def has_lost_arm(combatant: Combatant, side: Literal["weapon", "shield"]) -> bool:
    arm = arm_of(combatant.sheet, side) if has_a_part_out_of_use(combatant) else ()
    return any(is_out_of_use(combatant, location) for location in arm)


def cannot_stand(combatant: Combatant) -> bool:
    """Whether a creature with two legs has lost the use of a leg or foot."""
    if not has_a_part_out_of_use(combatant):
        return False
    legs = [location for location in combatant.sheet.body.locations if location.role is Role.LEG]
    # A row such as "Foreleg" stands for a pair, and one that hangs from a leg is part of it.
    ids = {leg.id for leg in legs}
    if sum(1 if leg.side else 2 for leg in legs if leg.parent not in ids) > 2:
        return False
    lower = (one for one in combatant.sheet.body.locations if one.role in (Role.LEG, Role.FOOT))
    return any(is_out_of_use(combatant, location) for location in lower)


def part_name(location: Location) -> str:
    """What comes off when a location is severed."""
    return "head" if location.role is Role.NECK else location.name.lower()


def part_hp(sheet: Sheet, location: Location) -> int:
    return math.ceil(Fraction(sheet.hp, 3 if location.role.is_extremity else 2))
