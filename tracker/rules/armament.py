"""Which attacks a combatant has, and which of them wounds or a form have taken away."""

import re

from tracker.model.attack import Attack
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant
from tracker.model.sheet import Sheet
from tracker.model.traits import Trait
from tracker.rules.anatomy import has_lost_arm, is_out_of_use

# For an attack whose sheet does not say what it uses.
_NATURAL = {
    r"bite|bites|fangs?|teeth|tusks?|beak|breath|butt|horns?|gore|spit": Role.FACE,
    r"claws?|talons?|punch|fists?|slap|paws?": Role.HAND,
    r"kick|hoof|hooves|stomp|trample": Role.LEG,
    r"tail|sting|stings|stinger": Role.TAIL,
    r"slam|squeeze|touch|venom|gaze|natural attacks?|innate attack": Role.TORSO,
}
SWARM_BITE = Attack(name="Swarm's bite", damage="thr cr", uses=Role.TORSO)


def part_used(attack: Attack) -> str | None:
    """A location's id or a role, or None for a weapon that is held."""
    name = attack.name.lower()
    by_name = (role for words, role in _NATURAL.items() if re.search(rf"\b({words})\b", name))
    return attack.uses or next(by_name, None)


def locations_used(sheet: Sheet, attack: Attack) -> list[Location]:
    """Any one of them will do. A held weapon has none, unless it is on a vehicle's mount."""
    part = part_used(attack) or (Role.ARM if sheet.has(Trait.VEHICLE) else None)
    return [location for location in sheet.body.locations if part in (location.id, location.role)]


def attacks_of(who: Combatant) -> tuple[Attack, ...]:
    attacks = who.sheet.attacks
    if who.sheet.has(Trait.BODY_OF_SWARM) and not any(map(_is_swarm_bite, attacks)):
        return (*attacks, SWARM_BITE)
    return attacks


def why_unusable(who: Combatant, attack: Attack) -> str | None:
    """It fits after "cannot use it:"."""
    if who.sheet.has(Trait.MISTY):
        return "mist cannot attack"
    if who.seconds_to_reform and not _is_swarm_bite(attack):
        return "until it has reformed, a swarm can only bite"
    places = locations_used(who.sheet, attack)
    if places and all(is_out_of_use(who, place) for place in places):
        return f"it needs the {places[0].name.lower()}"
    if part_used(attack) is None and has_lost_arm(who, "weapon"):
        return "it needs the weapon arm"
    return None


def _is_swarm_bite(attack: Attack) -> bool:
    return attack.damage.lower().split() == SWARM_BITE.damage.split()
