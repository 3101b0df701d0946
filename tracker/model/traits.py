"""The traits that the rules use, and which of them include, need or exclude others."""

from enum import StrEnum, auto
from functools import cache

from tracker.text import listed


class _Labelled(StrEnum):
    @property
    def label(self) -> str:
        title = self.replace("_", " ").title().replace(" Of ", " of ").replace(" By A ", " by a ")
        return title.replace("Unnatural", "(Unnatural)").replace("Left H", "Left-H")


class Trait(_Labelled):
    UNLIVING = auto()
    HOMOGENOUS = auto()
    DIFFUSE = auto()
    NO_BLOOD = auto()
    NO_BRAIN = auto()
    NO_EYES = auto()
    NO_HEAD = auto()
    NO_NECK = auto()
    NO_VITALS = auto()
    UNBREAKABLE_BONES = auto()
    INDEPENDENT_BODY_PARTS = auto()
    DETACHABLE_HEAD = auto()
    INSTANT_REATTACHMENT = auto()
    NO_REATTACHMENT = auto()
    REATTACHMENT_ONLY = auto()
    INFILTRATION = auto()
    SWARM = auto()
    BODY_OF_SWARM = auto()
    SCATTER = auto()
    ACTS_WHILE_SCATTERED = auto()
    FLYING_SWARM = auto()
    HUMANOID_FORM = auto()
    TENUOUS_FORM = auto()
    MISTY = auto()
    CASTS_WHILE_MISTY = auto()
    HIGH_PAIN_THRESHOLD = auto()
    LOW_PAIN_THRESHOLD = auto()
    FIT = auto()
    VERY_FIT = auto()
    COMBAT_REFLEXES = auto()
    WEAPON_MASTER = auto()
    TRAINED_BY_A_MASTER = auto()
    RAPID_HEALING = auto()
    VERY_RAPID_HEALING = auto()
    UNHEALING = auto()
    FRAGILE_UNNATURAL = auto()
    UNKILLABLE = auto()
    TENDER_GROIN = auto()
    LEFT_HANDED = auto()
    MACHINE = auto()
    VEHICLE = auto()


class Tolerance(_Labelled):
    """What can be a form, which the GM turns on and off in a fight. Each equals its trait."""

    UNLIVING = Trait.UNLIVING
    HOMOGENOUS = Trait.HOMOGENOUS
    DIFFUSE = Trait.DIFFUSE
    NO_BLOOD = Trait.NO_BLOOD
    NO_BRAIN = Trait.NO_BRAIN
    NO_EYES = Trait.NO_EYES
    NO_HEAD = Trait.NO_HEAD
    NO_NECK = Trait.NO_NECK
    NO_VITALS = Trait.NO_VITALS
    UNBREAKABLE_BONES = Trait.UNBREAKABLE_BONES
    INDEPENDENT_BODY_PARTS = Trait.INDEPENDENT_BODY_PARTS
    # A number on the sheet, and so no Trait.
    DAMAGE_REDUCTION = auto()
    BODY_OF_SWARM = Trait.BODY_OF_SWARM
    MISTY = Trait.MISTY


# These are forms whether or not they are marked Switchable.
FORMS_OF_DIFFUSE = frozenset({Tolerance.BODY_OF_SWARM, Tolerance.MISTY})
PART_MODIFIERS = (
    Trait.DETACHABLE_HEAD,
    Trait.INSTANT_REATTACHMENT,
    Trait.NO_REATTACHMENT,
    Trait.REATTACHMENT_ONLY,
)
_INCLUDES = {
    Trait.HOMOGENOUS: (Trait.NO_BRAIN, Trait.NO_VITALS),
    Trait.DIFFUSE: (Trait.NO_BRAIN, Trait.NO_VITALS, Trait.NO_BLOOD),
    Trait.NO_HEAD: (Trait.NO_BRAIN,),
    Trait.SWARM: (Trait.INFILTRATION, Trait.SCATTER),
    Trait.MISTY: (Trait.INFILTRATION,),
    Trait.MACHINE: (Trait.NO_BLOOD, Trait.UNHEALING),
    Trait.VEHICLE: (Trait.MACHINE, Trait.NO_BLOOD, Trait.UNHEALING),
    Trait.VERY_FIT: (Trait.FIT,),
    Trait.VERY_RAPID_HEALING: (Trait.RAPID_HEALING,),
}
# A trait needs any one of its entries, each of which comes earlier here.
_NEEDS: dict[Trait, tuple[Trait, ...]] = {
    **dict.fromkeys(PART_MODIFIERS, (Trait.INDEPENDENT_BODY_PARTS,)),
    **dict.fromkeys(
        (Trait.INFILTRATION, Trait.SWARM, Trait.BODY_OF_SWARM, Trait.MISTY), (Trait.DIFFUSE,)
    ),
    **dict.fromkeys(
        (Trait.FLYING_SWARM, Trait.HUMANOID_FORM, Trait.TENUOUS_FORM), (Trait.BODY_OF_SWARM,)
    ),
    Trait.SCATTER: (Trait.BODY_OF_SWARM, Trait.SWARM),
    Trait.ACTS_WHILE_SCATTERED: (Trait.SCATTER, Trait.SWARM),
    Trait.CASTS_WHILE_MISTY: (Trait.MISTY,),
}
_EXCLUSIVE = (
    (Trait.UNLIVING, Trait.HOMOGENOUS, Trait.DIFFUSE),
    (Trait.NO_REATTACHMENT, Trait.INSTANT_REATTACHMENT),
    (Trait.NO_REATTACHMENT, Trait.REATTACHMENT_ONLY),
    (Trait.DETACHABLE_HEAD, Trait.NO_HEAD),
    (Trait.DETACHABLE_HEAD, Trait.NO_NECK),
    (Trait.HIGH_PAIN_THRESHOLD, Trait.LOW_PAIN_THRESHOLD),
)


@cache
def included_in(traits: frozenset[Trait]) -> frozenset[Trait]:
    """The traits that come free with these."""
    free = {one for trait in traits for one in _INCLUDES.get(trait, ())}
    if Trait.MACHINE in traits | free and traits.isdisjoint((Trait.HOMOGENOUS, Trait.DIFFUSE)):
        free.add(Trait.UNLIVING)
    return frozenset(free)


@cache
def in_force(
    traits: frozenset[Trait], forms_off: frozenset[Tolerance], is_vehicle: bool
) -> frozenset[Trait]:
    """The traits that apply: not the forms that are off, nor what rests on those."""
    kept = traits.difference(forms_off)
    if not traits.isdisjoint(FORMS_OF_DIFFUSE) and kept.isdisjoint(FORMS_OF_DIFFUSE):
        kept -= {Trait.DIFFUSE}
    kept = supported(kept)
    if is_vehicle:
        kept |= {Trait.VEHICLE}
    return kept | included_in(kept)


def with_trait(traits: frozenset[Trait], trait: Trait) -> frozenset[Trait]:
    """Add it and whatever it needs, and drop whatever they exclude."""
    if (needs := _NEEDS.get(trait)) and traits.isdisjoint(needs):
        traits = with_trait(traits, needs[0])
    rivals = {one for group in _EXCLUSIVE if trait in group for one in group}
    return supported((traits - rivals) | {trait})


def supported(traits: frozenset[Trait]) -> frozenset[Trait]:
    """Without those that lack what they need."""
    for trait, needs in _NEEDS.items():
        if traits.isdisjoint(needs):
            traits -= {trait}
    return traits


def compatible(traits: frozenset[Trait]) -> frozenset[Trait]:
    for group in _EXCLUSIVE:
        if len(clash := [trait.label for trait in group if trait in traits]) > 1:
            raise ValueError(f"{listed(clash)} exclude each other")
    for trait, needs in _NEEDS.items():
        if trait in traits and traits.isdisjoint(needs):
            raise ValueError(f"{trait.label} needs {listed([n.label for n in needs], 'or')}")
    return traits
