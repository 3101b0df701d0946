"""Telling from a location's label how it wounds, and from the locations what to draw."""

import re
from collections.abc import Iterable, Sequence

from tracker.importers.findings import Findings
from tracker.model.body import BodyPlan, Location, Role

# What a word may be joined to, as in "leftforearm"; "swarm" is no arm.
_BEFORE = "left|right|fore|hind|mid|upper|lower|sublocation"
_AFTER = "s|veinartery|tract"
_ROLE_WORDS = (
    (Role.HAND, "hand"),
    (Role.FOOT, "foot feet hoof hooves paw"),
    (Role.ARM, "arm elbow shoulder"),
    (Role.LEG, "leg shin knee thigh"),
    (Role.WING, "wing"),
    (Role.FIN, "fin"),
    (Role.TAIL, "tail"),
    (Role.EYE, "eye"),
    (Role.VITALS, "vitals heart"),
    (Role.GROIN, "groin"),
    (Role.SKULL, "skull brain"),
    (Role.NECK, "neck veinartery"),
    (Role.FACE, "face jaw nose ear cheek"),
    (Role.TORSO, "torso body ooze slime chest abdomen pelvis digestive"),
)
_GUESSES = {
    **{"head": Role.FACE, "tentacle": Role.TAIL, "feeler": Role.TAIL, "extremit": Role.HAND},
    **dict.fromkeys(("wheel", "track", "skid"), Role.FOOT),
    **dict.fromkeys(("turret", "weapon mount"), Role.ARM),
    **dict.fromkeys(("engine", "reactor", "vital"), Role.VITALS),
    **dict.fromkeys(("cabin", "cockpit", "bridge"), Role.FACE),
    "sensor": Role.EYE,
}
_VEHICLE_NAME = r"\b(vehicle|car|truck|tank|boat|(air|space|star)?(ship|craft))s?\b"
_VEHICLE_PART = r"\b(hull|chassis|fuselage|wheel|track|turret|cabin|cockpit|engine)s?\b"


def role_of(key: str, name: str, findings: Findings) -> Role:
    for label in (key.lower(), name.lower()):
        for role, words in _ROLE_WORDS:
            if re.search(
                rf"(?<![a-z])({_BEFORE})*({words.replace(' ', '|')})({_AFTER})?(?![a-z])", label
            ):
                return role
    role = next(
        (one for word, one in _GUESSES.items() if word in f"{key} {name}".lower()), Role.TORSO
    )
    findings.guessed(f"{name} wounds as {'an extremity' if role.is_extremity else f'the {role}'}")
    return role


def drawn(body: BodyPlan, findings: Findings) -> BodyPlan:
    """Give a plan its figure, and say whether it is a vehicle."""
    parts = set(re.findall(_VEHICLE_PART, " ".join(one.name for one in body.locations).lower()))
    has_head = any(one.role in (Role.SKULL, Role.NECK) for one in body.locations)
    is_vehicle = re.search(_VEHICLE_NAME, body.name.lower()) or "hull" in parts or len(parts) > 1
    if has_head or not is_vehicle:
        return body.but(figure=_figure_for(body.locations))
    findings.guessed(f"The body plan {body.name} is a vehicle")
    is_spaceship = re.search(r"\b(space|star)", body.name.lower())
    return body.but(is_vehicle=True, figure="spaceship" if is_spaceship else "vehicle")


def _figure_for(locations: Sequence[Location]) -> str:
    roles = [location.role for location in locations]
    if Role.ARM in roles:
        return "humanoid"
    if Role.WING in roles:
        return "winged"
    if Role.LEG in roles:
        return "arachnid" if roles.count(Role.LEG) > 2 and Role.FOOT not in roles else "quadruped"
    return "serpent" if {Role.SKULL, Role.NECK, Role.TAIL} & set(roles) else "blob"


def with_striking_tail(body: BodyPlan, traits: Iterable[str], findings: Findings) -> BodyPlan:
    """A tail that strikes or grips is a limb, and any other an extremity."""
    is_a_limb = any(re.search(r"(striker|extra arm).*\btail", name.lower()) for name in traits)
    tails = [one for one in body.locations if one.role is Role.TAIL and "tail" in one.name.lower()]
    if not (is_a_limb and tails):
        return body
    findings.guessed("The tail wounds as a limb, since it is a striker or an arm")
    return body.but(
        locations=[one.but(role=Role.LIMB) if one in tails else one for one in body.locations]
    )
