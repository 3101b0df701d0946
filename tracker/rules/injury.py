"""What the two injury systems have in common, so that nothing else need tell them apart."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracker.dice.damage import DamageType
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant, Shock
from tracker.model.roll import Check, RollKind
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Crippling, Wound
from tracker.rules.anatomy import is_independent, wounding_role
from tracker.rules.penetration import Penetration
from tracker.rules.preparation import PreparedHit
from tracker.rules.steps import Step
from tracker.rules.wounding import Portion

MAX_SHOCK = 8


class Grade(NamedTuple):
    """A word for how bad something is, and the severity whose color it takes."""

    label: str
    level: int | None = None


@dataclass(frozen=True)
class Harm:
    """What one hit does to its victim."""

    grade: Grade
    severity: int | None = None
    # HP that the victim loses, and HP that an independent part loses instead.
    injury: int = 0
    part_injury: int = 0
    fp: int = 0
    crippling: Crippling | None = None
    severed: bool = False
    shock: Shock | None = None
    bleeds: bool = False
    killed: bool = False
    dispersed: bool = False
    checks: tuple[Check, ...] = ()
    steps: tuple[Step, ...] = ()

    @property
    def wounds(self) -> bool:
        return self.severity is not None or self.injury + self.part_injury > 0


class InjurySystem(ABC):
    name: str
    # What the roster calls `measure`.
    measure_name: str
    # Rolls that only the other system calls for.
    foreign_rolls: tuple[RollKind, ...]

    def __init__(self, rules: Switches) -> None:
        self.rules = rules

    @abstractmethod
    def harm(
        self,
        prepared: PreparedHit,
        got: Penetration,
        portions: Sequence[Portion],
        severity_die: int,
    ) -> Harm:
        """Work out a hit. `severity_die` is the face of the severity die."""

    @abstractmethod
    def record(self, victim: Combatant, location: Location, harm: Harm) -> Combatant:
        """Write a hit's wound into this system's own measure."""

    @abstractmethod
    def adopt(self, combatant: Combatant) -> Combatant:
        """Give this system's measure to wounds that have only the other's."""

    @abstractmethod
    def set_wound(self, combatant: Combatant, location: Location, size: int | None) -> Combatant:
        """Set a wound by hand, in this system's measure."""

    @abstractmethod
    def measure(self, combatant: Combatant) -> tuple[str, str]:
        """The figure that stands for a combatant's sturdiness, and where it came from."""

    @abstractmethod
    def wound_grade(self, combatant: Combatant, wound: Wound) -> Grade | None: ...

    @abstractmethod
    def state(self, combatant: Combatant) -> Grade | None: ...

    @abstractmethod
    def is_reeling(self, combatant: Combatant) -> bool: ...

    @abstractmethod
    def is_spent(self, combatant: Combatant) -> bool:
        """Whether a severed part is too hurt to act, or a swarm to hold together."""

    @abstractmethod
    def is_killed(self, combatant: Combatant) -> bool:
        """Whether the wounds alone are enough to kill, with no roll."""

    @abstractmethod
    def shock_points(self, shocks: Sequence[Shock]) -> int:
        """Several hits' shock together, before the Pain Threshold traits."""

    @abstractmethod
    def turn_checks(self, combatant: Combatant) -> list[Check]:
        """The rolls that wounds call for at the start of a turn."""

    def shock(self, sheet: Sheet, shocks: Sequence[Shock]) -> int:
        """The penalty, 0 or less."""
        if not shocks or sheet.has(Trait.HIGH_PAIN_THRESHOLD):
            return 0
        factor = 2 if sheet.has(Trait.LOW_PAIN_THRESHOLD) else 1
        return -min(MAX_SHOCK, self.shock_points(shocks) * factor)

    def felt_pain(self, combatant: Combatant) -> int:
        """The worst grade of pain that counts."""
        return 0


def own_wounds(combatant: Combatant) -> Iterator[tuple[Location, Wound]]:
    """The wounds that count toward a combatant's state: all but an independent part's."""
    for location, wound in combatant.wounded():
        if not is_independent(combatant.sheet, location):
            yield location, wound


def shock_from(points: int, sheet: Sheet, location: Location, kind: DamageType) -> Shock | None:
    doubled = (
        kind is DamageType.CRUSHING
        and sheet.has(Trait.TENDER_GROIN)
        and wounding_role(sheet, location, kind) is Role.GROIN
    )
    return Shock(points=points, location=location.id, doubled=doubled) if points else None


def severs(
    prepared: PreparedHit, got: Penetration, would_cripple: bool, would_behead: bool
) -> bool:
    sheet = prepared.target.sheet
    if prepared.damage.type is not DamageType.CUTTING or not got.breached:
        return False
    if prepared.location.role is Role.NECK:
        return would_behead and sheet.has(Trait.DETACHABLE_HEAD)
    return would_cripple and is_independent(sheet, prepared.location)


def may_bleed(prepared: PreparedHit) -> bool:
    return prepared.rules.bleeding and not prepared.target.sheet.has(Trait.NO_BLOOD)


def worse_crippling(old: Crippling | None, new: Crippling | None) -> Crippling | None:
    if new is Crippling.DESTROYED or old in (None, Crippling.TEMPORARY):
        return new or old
    return old
