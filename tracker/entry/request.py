"""A target and a hit as JSON: what `calc` takes, and what the house rules are shown on."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, field_validator

from tracker.dice.damage import DamageType
from tracker.model.armor import ArmorPiece
from tracker.model.base import Frozen, Score, Tally
from tracker.model.body import BodyPlan, Role
from tracker.model.combatant import Combatant, Condition, Maneuver
from tracker.model.hit import Hit
from tracker.model.sheet import Positive, Sheet, Vulnerability
from tracker.model.switches import Switches
from tracker.model.traits import Trait, compatible
from tracker.model.wound import Severity, Wound
from tracker.rules.injury import injury_system
from tracker.storage import bundled


def _as_trait(name: object) -> Trait:
    spelled = "_".join(str(name).lower().replace("(", "").replace(")", "").split())
    try:
        return Trait(spelled.replace("homogeneous", "homogenous"))
    except ValueError:
        raise ValueError(f"“{str(name)[:40]}” is not one of {', '.join(Trait)}") from None


def _as_state(name: object) -> Condition | Maneuver:
    states: list[Condition | Maneuver] = [*Condition, *Maneuver]
    for state in states:
        if state == name:
            return state
    raise ValueError(f"“{str(name)[:40]}” is not one of {', '.join(states)}")


Traits = Annotated[
    frozenset[Annotated[Trait, BeforeValidator(_as_trait)]], AfterValidator(compatible)
]
State = Annotated[Condition | Maneuver, BeforeValidator(_as_state)]


def check_armor_fits(armor: Iterable[ArmorPiece], body: BodyPlan) -> None:
    for place in (place for piece in armor for place in piece.locations or ()):
        if place not in set(Role):
            body.find(place)


class Target(Frozen):
    hp: Positive = 10
    ht: Score = 10
    st: Score = 10
    dx: Score = 10
    will: Score | None = None
    rt: int | None = None
    balance_skill: Score | None = None
    armor: tuple[ArmorPiece, ...] = ()
    toughness: Score = 0
    hard_to_kill: Score = 0
    hard_to_subdue: Score = 0
    damage_reduction: Positive = 1
    damage_reduction_types: frozenset[DamageType] = frozenset()
    vulnerabilities: tuple[Vulnerability, ...] = ()
    traits: Traits = frozenset()
    conditions: frozenset[State] = frozenset()
    wounds: Mapping[str, Severity] = {}
    hp_lost: Tally = 0

    @field_validator("armor")
    @classmethod
    def _armor_fits_the_body(cls, armor: tuple[ArmorPiece, ...]) -> tuple[ArmorPiece, ...]:
        check_armor_fits(armor, bundled.body_plan())
        return armor

    @field_validator("wounds")
    @classmethod
    def _wounds_fit_the_body(cls, wounds: Mapping[str, int]) -> Mapping[str, int]:
        return {bundled.body_plan().find(place).id: size for place, size in wounds.items()}


class Request(Frozen):
    rules: Switches = Switches()
    target: Target = Target()
    hit: Hit

    def victim(self) -> Combatant:
        target = self.target
        statistics = {name: value for name, value in target if name in Sheet.model_fields}
        victim = Combatant(
            id="target",
            name="the target",
            sheet=Sheet(name="the target", body=bundled.body_plan(), **statistics),
            conditions=frozenset(one for one in target.conditions if isinstance(one, Condition)),
            wounds={place: Wound(severity=size) for place, size in target.wounds.items()},
            hp_drained=target.hp_lost,
        )
        is_dead = injury_system(self.rules).is_killed(victim)
        return victim.gaining(Condition.DEAD) if is_dead else victim

    def attack(self) -> Hit:
        """Like the target's, the attacker's ST is 10 unless it is given."""
        st = 10 if self.hit.attacker_st is None else self.hit.attacker_st
        # Here, unlike in a fight, a large area is an area attack only if the request says so.
        return self.hit.but(attacker_st=st, area=bool(self.hit.area))
