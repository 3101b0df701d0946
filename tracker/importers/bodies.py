"""Telling from a location's label how it wounds, and from the locations what to draw."""

from collections.abc import Sequence

from tracker.importers.findings import Findings
from tracker.model.body import Location, Role

# The first that occurs in a label decides, so "forearm" comes before "ear".
_ROLE_WORDS = (
    (Role.HAND, "hand"),
    (Role.FOOT, "foot feet hoof paw"),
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
_GUESSES = {"head": Role.FACE, "tentacle": Role.TAIL, "feeler": Role.TAIL, "extremit": Role.HAND}


def role_of(key: str, name: str, findings: Findings) -> Role:
    for label in (key.lower(), name.lower()):
        for role, words in _ROLE_WORDS:
            if any(word in label for word in words.split()):
                return role
    role = next(
        (one for word, one in _GUESSES.items() if word in f"{key} {name}".lower()), Role.TORSO
    )
    findings.guessed(f"{name} wounds as {'an extremity' if role.is_extremity else f'the {role}'}")
    return role


def figure_for(locations: Sequence[Location]) -> str:
    roles = [location.role for location in locations]
    if Role.ARM in roles:
        return "humanoid"
    if Role.WING in roles:
        return "winged"
    if Role.LEG in roles:
        return "arachnid" if roles.count(Role.LEG) > 2 and Role.FOOT not in roles else "quadruped"
    return "serpent" if {Role.SKULL, Role.NECK, Role.TAIL} & set(roles) else "blob"
