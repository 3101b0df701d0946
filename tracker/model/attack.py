"""An attack, as a sheet lists it."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from tracker.model.base import Frozen, Name, Score
from tracker.model.dice_fields import DamageOrNote

_YARDS = r"[0-9]{1,9}(?:\.[0-9]{1,3})?"
# The modes of one weapon are often listed as "Axe (Swung)" or "Rapier thrust".
_MODE = r"\s*(?:[(,].*|\b(?:swing|swung|thrust|thrown)\b)\s*$"


def _shaped(pattern: str, example: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        text = re.sub(r"[\s,]", "", str(value)).replace("×", "x").replace("X", "x")
        if not re.fullmatch(pattern, text, re.IGNORECASE):
            raise ValueError(f"should be written as {example}")
        return text.upper().replace("X", "x")

    return read


ParryText = Annotated[str, BeforeValidator(_shaped(r"[0-9]{1,3}[UF]?", "10, 10U or 10F"))]
RangeText = Annotated[
    str, BeforeValidator(_shaped(rf"(?:{_YARDS}/)?{_YARDS}", "100/300 or 300, in yards"))
]
RateText = Annotated[
    str, BeforeValidator(_shaped(r"[1-9][0-9]{0,3}(?:x[1-9][0-9]{0,3})?", "3 or 3x9"))
]
Level = Annotated[int, Field(ge=-99, le=999)]


class Attack(Frozen):
    name: Name
    # A text that is not damage is kept as a note. Damage may lack its type.
    damage: DamageOrNote = ""
    # None skips the attack roll and the defense.
    skill: Level | None = None
    skill_name: str = Field(default="", max_length=200)
    gun: bool = False
    ranged: bool = False
    thrown: bool = False
    # The id or the role of the location that it needs. None leaves that to its name.
    uses: str | None = Field(default=None, max_length=200)
    fp_cost: Score = 0
    reach: str = Field(default="", max_length=40)
    # As the sheet's own defenses: with any shield, and before Combat Reflexes.
    parry: ParryText | None = None
    block: Score | None = None
    accuracy: Score | None = None
    range: RangeText | None = None
    rof: RateText | None = None
    # None never runs out.
    shots: Score | None = None
    reload_seconds: Score | None = None
    recoil: Score | None = None
    bulk: int | None = Field(default=None, ge=-99, le=99)

    @property
    def weapon(self) -> str:
        """What its modes share: they are dropped together, and parry as one."""
        return re.sub(_MODE, "", self.name, flags=re.IGNORECASE) or self.name

    @property
    def magazine(self) -> str:
        """A weapon's modes share their shots, unless they hold different numbers."""
        return f"{self.weapon}/{self.shots}"

    @property
    def is_ranged(self) -> bool:
        return self.gun or self.ranged or self.thrown or self.range is not None

    @property
    def parry_score(self) -> int | None:
        return None if self.parry is None else int(self.parry.rstrip("UF"))

    @property
    def is_unbalanced(self) -> bool:
        return "U" in (self.parry or "")

    @property
    def is_fencing(self) -> bool:
        return "F" in (self.parry or "")

    @property
    def half_damage_range(self) -> Fraction | None:
        half, slash, _ = (self.range or "").partition("/")
        return Fraction(half) if slash else None

    @property
    def maximum_range(self) -> Fraction | None:
        return Fraction(self.range.rpartition("/")[2]) if self.range else None

    @property
    def rate_of_fire(self) -> int:
        return int((self.rof or "1").partition("x")[0])

    @property
    def pellets(self) -> int:
        return int((self.rof or "").partition("x")[2] or 1)
