"""A piece of armor, as the books list it."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from tracker.dice.damage import DamageType
from tracker.model.base import MAX_SCORE, Frozen, Name, Score
from tracker.model.body import Location, Role
from tracker.model.dice_fields import DiceText

_Value = TypeVar("_Value")


def _one_complaint(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(f'should be a whole number from 0 to {MAX_SCORE:,}, or "inf"') from None


EdgeProtection = Annotated[Score | Literal["inf"], WrapValidator(_one_complaint)]
Wear = Literal["ablative", "semi_ablative"]


def _with_underscores(value: object) -> object:
    return re.sub(r"[- ]", "_", value.lower()) if isinstance(value, str) else value


class ArmorPiece(Frozen):
    # Given by the sheet that the piece is put on, and kept through every later edit.
    id: str = Field(default="", max_length=64)
    name: Name = "Armor"
    # Location ids or roles. None covers all but the eyes.
    locations: tuple[str, ...] | None = None
    dr: Score = 0
    dr_vs: Mapping[DamageType, Score] = {}
    flexible: bool = False
    ballistic: bool = False
    insert: bool = False
    natural: bool = False
    hardened: int = Field(default=0, ge=0, le=6)
    ep: EdgeProtection | None = None
    ep_vs: Mapping[DamageType, EdgeProtection] = {}
    variable: DiceText | None = None
    facing: Literal["all", "front", "back"] = "all"
    worn: bool = True
    wear: Annotated[Wear | None, BeforeValidator(_with_underscores)] = None
    force_field: bool = False

    def covers(self, location: Location) -> bool:
        if self.force_field:
            return True
        if self.locations is None:
            return location.role is not Role.EYE
        return location.id in self.locations or location.role in self.locations

    def book_dr(self, kind: DamageType) -> int:
        return against(self.dr_vs, kind, self.dr)

    def lowered(self, points: int) -> "ArmorPiece":
        """With so much less DR against every type."""
        if not points:
            return self
        dr_vs = {kind: max(0, dr - points) for kind, dr in self.dr_vs.items()}
        return self.but(dr=max(0, self.dr - points), dr_vs=dr_vs)

    @property
    def most_dr(self) -> int:
        return max([self.dr, *self.dr_vs.values()])

    @property
    def has_own_ep(self) -> bool:
        return self.natural or self.ep is not None


def against(values: Mapping[DamageType, _Value], kind: DamageType, default: _Value) -> _Value:
    """Look up a type, where `pi` stands for every size that has no entry of its own."""
    if kind.is_piercing:
        default = values.get(DamageType.PIERCING, default)
    return values.get(kind, default)
