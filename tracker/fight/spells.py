"""Casting a spell: its roll, its cost, and the effect that it leaves."""

from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import CallingForRolls
from tracker.fight.delivery import run_cycles
from tracker.fight.draft import Draft
from tracker.fight.events import Happened, Happening, RollCalled
from tracker.fight.harm import spend_fp
from tracker.model.base import Name
from tracker.model.effect import Effect
from tracker.model.exchange import MOST_MODIFIER
from tracker.model.roll import Outcome, OwedRoll, SpellCheck
from tracker.model.vocabulary import RollKind
from tracker.rules.any_roll import energy_spent, to_cast
from tracker.rules.effects import under
from tracker.rules.status import why_cannot_act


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
        if cause := why_cannot_act(who, draft.rules):
            raise InputError(f"{who.name} {cause}")
        check = SpellCheck(
            kind=RollKind.SPELL,
            terms=to_cast(who, self.spell, self.modifier, draft.rules),
            cost=self.cost,
            subjects=tuple(draft.get(one).id for one in self.subjects),
            effect=self.effect,
        )
        draft.owe(who.id, [check], self.id, at=0)
        draft.tell(RollCalled(((who, check),), self.id))


def after_casting(draft: Draft, roll: OwedRoll, check: SpellCheck, outcome: Outcome) -> None:
    caster = draft.get(roll.combatant)
    if check.effect and outcome.success:
        effect = check.effect.but(counted_by=check.effect.counted_by or caster.id)
        for subject in (one for one in check.subjects if one in draft.combatants):
            draft.put(under(draft.get(subject), effect))
            draft.tell(Happened(Happening.IS_UNDER, draft.get(subject), effect.name))
            run_cycles(draft, subject, roll.id)
    spend_fp(draft, caster, energy_spent(check.cost, outcome), f"{roll.id}.fp")
