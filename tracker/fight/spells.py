"""Casting a spell: its roll, its cost, and the effect that it leaves."""

from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import CallingForRolls
from tracker.fight.draft import Draft
from tracker.fight.events import RollCalled
from tracker.model.base import Name
from tracker.model.conditions import Condition
from tracker.model.effect import Effect
from tracker.model.exchange import MOST_MODIFIER
from tracker.model.moves import Move
from tracker.model.result import Gain, spend
from tracker.model.roll import Roll
from tracker.model.vocabulary import RollKind
from tracker.rules.any_roll import to_cast
from tracker.rules.status import why_cannot


class CastSpell(CallingForRolls):
    kind: Literal["cast_spell"] = "cast_spell"
    combatant: str
    spell: Name
    cost: int = Field(ge=0, le=999)
    modifier: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    # What a success leaves on each of the subjects.
    subjects: tuple[str, ...] = ()
    effect: Effect | None = None

    def apply(self, draft: Draft) -> None:
        who = draft.get(self.combatant)
        if cause := why_cannot(who, draft.rules):
            raise InputError(f"{who.name} {cause}")
        terms = to_cast(who, self.spell, self.modifier, draft.rules)
        effect = self.effect and self.effect.but(counted_by=self.effect.counted_by or who.id)
        gains = [Gain(effect=effect, who=draft.get(one).id) for one in self.subjects if effect]
        on = {
            "critical_success": gains,
            "success": [*gains, spend(self.cost)],
            "failure": [spend(min(1, self.cost))],
            "critical_failure": [spend(self.cost)],
        }
        check = Roll(kind=RollKind.SPELL, terms=terms, on=on)
        draft.put(who.losing(Condition.AIMING).but(moves=(*who.moves, Move.CAST_SPELL)))
        draft.owe(who.id, [check], self.id, at=0)
        draft.tell(RollCalled(((who, check),), self.id))
