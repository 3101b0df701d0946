"""A creature's statistics, apart from anything that happens to it in a fight."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field

from tracker.dice.damage import DamageType
from tracker.model.armor import ArmorPiece
from tracker.model.attack import Attack, Level
from tracker.model.base import MAX_SCORE, Frozen, Name, Note, Score, SetOf, id_from
from tracker.model.body import BodyPlan
from tracker.model.traits import (
    FORMS_OF_DIFFUSE,
    Tolerance,
    Trait,
    compatible,
    in_force,
)
from tracker.model.typed_traits import recognize
from tracker.model.weapon import Weapon, modes_of, regrouped

MAX_PORTRAIT = 400_000
Positive = Annotated[int, Field(ge=1, le=MAX_SCORE)]
Regeneration = Literal["slow", "regular", "fast", "very_fast", "extreme"]
_Item = TypeVar("_Item", ArmorPiece, Weapon)


def with_ids(items: tuple[_Item, ...]) -> tuple[_Item, ...]:
    """Give an id to each that has none of its own."""
    reserved, seen, found = {item.id for item in items}, {""}, []
    for item in items:
        if item.id in seen:
            item = item.but(id=id_from(item.name, reserved))
            reserved.add(item.id)
        seen.add(item.id)
        found.append(item)
    return tuple(found)


class Skill(Frozen):
    name: Name
    level: Level


class Spell(Skill):
    # As the sheet gives them, which is often in words, such as "1 to Magery".
    cost: str = Field(default="", max_length=200)
    duration: str = Field(default="", max_length=200)


class Vulnerability(Frozen):
    source: Name
    multiplier: Literal[2, 3, 4] = 2


class Sheet(Frozen):
    name: Name
    st: Score = 10
    dx: Score = 10
    iq: Score = 10
    ht: Score = 10
    hp: Positive = 10
    # None leaves a figure to be derived. Defenses are given before Combat Reflexes.
    fp: Score | None = None
    will: Score | None = None
    per: Score | None = None
    speed: float | None = Field(default=None, ge=0, le=MAX_SCORE)
    move: Score | None = None
    dodge: Score | None = None
    parry: Score | None = None
    block: Score | None = None
    # How much of each defense is the shield's.
    db: Score = 0
    sm: int = Field(default=0, ge=-30, le=100)
    rt: int | None = Field(default=None, ge=-20, le=100)
    # The better of Acrobatics and Judo.
    balance_skill: Score | None = None
    toughness: Score = 0
    hard_to_kill: Score = 0
    hard_to_subdue: Score = 0
    damage_reduction: Positive = 1
    # Empty means every type, and `pi` every size of piercing.
    damage_reduction_types: SetOf[DamageType] = frozenset()
    regeneration: Regeneration | None = None
    # The types of damage that Regeneration cannot heal.
    regeneration_barred: SetOf[DamageType] = frozenset()
    vulnerabilities: tuple[Vulnerability, ...] = ()
    traits: Annotated[SetOf[Trait], AfterValidator(compatible)] = frozenset()
    switchable: SetOf[Tolerance] = frozenset()
    # On a combatant's own copy, the forms that the GM has turned off.
    forms_off: SetOf[Tolerance] = frozenset()
    other_traits: tuple[Name, ...] = ()
    armor: Annotated[tuple[ArmorPiece, ...], AfterValidator(with_ids)] = ()
    weapons: Annotated[tuple[Weapon, ...], AfterValidator(with_ids)] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    notes: Note = ""
    body: BodyPlan
    # An image file, in base64.
    portrait: str = Field(default="", max_length=MAX_PORTRAIT)
    # What tells an imported sheet from another of the same name: its id, or its file's name.
    source: str = Field(default="", max_length=200)
    # For an imported sheet, what its file said. Whatever differs is the GM's correction.
    as_read: "Sheet | None" = None

    def model_post_init(self, _: object, /) -> None:
        """However a sheet arrives, a trait that the rules know never sits idle among the others."""
        if self.other_traits and (changes := recognize(self.other_traits, vars(self)).changes):
            vars(self).update(vars(self.but(**changes)))

    def has(self, *any_of: Trait) -> bool:
        """Whether any of these applies now."""
        return not in_force(self.traits, self.forms_off, self.body.is_vehicle).isdisjoint(any_of)

    @property
    def attacks(self) -> tuple[Attack, ...]:
        """The modes of all its weapons, in the order in which they were given."""
        return modes_of(self.weapons)

    def with_attacks(self, attacks: Iterable[Attack]) -> Self:
        """With these modes in place of its own, each in the weapon whose id it has."""
        return self.but(weapons=regrouped(attacks, {one.id: one.name for one in self.weapons}))

    def weapon_name(self, weapon_id: str) -> str:
        """One that the sheet does not list, such as "(shield)", is called by its id."""
        listed = next((one.name for one in self.weapons if one.id == weapon_id), None)
        return listed or weapon_id.strip("()").replace("_", " ").capitalize() or "Weapon"

    @property
    def tolerances(self) -> list[Tolerance]:
        owned = {*self.traits, *([Tolerance.DAMAGE_REDUCTION] if self.damage_reduction > 1 else [])}
        return [one for one in Tolerance if one in owned]

    @property
    def forms(self) -> list[Tolerance]:
        return [one for one in self.tolerances if one in self.switchable | FORMS_OF_DIFFUSE]

    @property
    def feels_pain(self) -> bool:
        is_not_flesh = self.has(Trait.UNLIVING, Trait.HOMOGENOUS, Trait.DIFFUSE)
        return not (
            self.has(Trait.MACHINE) or (is_not_flesh and self.has(Trait.HIGH_PAIN_THRESHOLD))
        )

    @property
    def full_fp(self) -> int:
        """0 for a creature that does not tire."""
        if self.has(Trait.MACHINE):
            return 0
        return self.ht if self.fp is None else self.fp

    @property
    def full_will(self) -> int:
        return self.iq if self.will is None else self.will

    @property
    def full_per(self) -> int:
        return self.iq if self.per is None else self.per

    @property
    def basic_speed(self) -> float:
        return (self.dx + self.ht) / 4 if self.speed is None else self.speed

    @property
    def basic_move(self) -> int:
        return math.floor(self.basic_speed) if self.move is None else self.move

    @property
    def basic_dodge(self) -> int:
        return math.floor(self.basic_speed) + 3 if self.dodge is None else max(1, self.dodge)
