"""Passing time outside the turns."""

from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.answers import is_the_gms
from tracker.fight.clock import elapse, seconds_to_next_change
from tracker.fight.draft import Draft
from tracker.fight.effect_clock import after_seconds, cycles_within
from tracker.fight.events import TimePassed, TimePassedFor
from tracker.fight.settling import roll_out
from tracker.model.combatant import Combatant, Condition
from tracker.model.effect import Restraint
from tracker.model.roll import OwedRoll
from tracker.rules.lasting import after_a_pause, reloaded_for
from tracker.text import DAY, MINUTE, few_names

MAX_SECONDS = 1000 * DAY
# Flames that never get through the armor would otherwise be rolled for each second of a year.
_MOST_CYCLES = 600


class PassTime(Action):
    kind: Literal["pass_time"] = "pass_time"
    seconds: int = Field(ge=1, le=MAX_SECONDS)
    resting: bool = True
    # Otherwise time stops at the first roll that a player comes to owe.
    roll_for_party: bool = False

    def apply(self, draft: Draft) -> None:
        _check_cycles(draft, self.seconds)
        span = draft.goal.clock - draft.clock if draft.goal else self._until_it_stops(draft)
        # What a correction has left owed since is not for this to roll.
        waiting = {
            roll.id for roll in draft.rolls if draft.goal and roll.id not in draft.goal.rolls_made
        }
        draft.clock += span
        draft.seconds_pending = self.seconds - span
        draft.tell(TimePassed(span, self.resting, draft.seconds_pending))
        for who in list(draft.combatants.values()):
            with draft.holding_events() as meanwhile:
                if self._rolls_for(who):
                    self._roll_through(draft, who.id, span, waiting)
                else:
                    # Only a replay goes on past a player's roll, which then waits.
                    passed = self._until_a_roll(draft, who.id, span)
                    if passed < span:
                        self._elapse(draft, who.id, span - passed, span)
                        _keep_one_of_each(draft, who.id, self.id)
                _wind_down(draft, who.id, span)
            draft.tell(TimePassedFor(who, draft.get(who.id), tuple(meanwhile)))

    def _elapse(self, draft: Draft, combatant_id: str, seconds: int, passed: int) -> None:
        elapse(draft, combatant_id, seconds, self.resting, f"{self.id}.{passed}")
        after_seconds(draft, combatant_id, seconds, f"{self.id}.{passed}")

    def _rolls_for(self, who: Combatant) -> bool:
        return self.roll_for_party or is_the_gms(who)

    def _until_it_stops(self, draft: Draft) -> int:
        players = [who for who in draft.combatants.values() if not self._rolls_for(who)]
        owing = {roll.combatant for roll in draft.rolls}
        if names := [who.name for who in players if who.id in owing]:
            raise InputError(
                f"Answer the rolls of {few_names(names)} first, or roll them in Pass time"
            )
        span = self.seconds
        for who in players:
            span = self._until_a_roll(Draft(draft.encounter(), self.id), who.id, span)
        return span

    def _until_a_roll(self, draft: Draft, combatant_id: str, span: int, passed: int = 0) -> int:
        """Let time pass until a roll comes to be owed. Returns how much has passed in all."""
        owed = {roll.id for roll in draft.rolls}
        while passed < span and all(roll.id in owed for roll in draft.rolls):
            wait = seconds_to_next_change(draft.get(combatant_id), draft.rules, self.resting)
            step = min(span - passed, wait or span)
            passed += step
            self._elapse(draft, combatant_id, step, passed)
        return passed

    def _roll_through(self, draft: Draft, combatant_id: str, span: int, waiting: set[str]) -> None:
        def is_due(roll: OwedRoll) -> bool:
            return roll.combatant == combatant_id and roll.id not in waiting

        roll_out(draft, is_due, given=self.corrected_rolls)
        passed = 0
        while passed < span:
            passed = self._until_a_roll(draft, combatant_id, span, passed)
            roll_out(draft, is_due, given=self.corrected_rolls)


def _check_cycles(draft: Draft, seconds: int) -> None:
    for who in draft.combatants.values():
        for effect in () if who.is_dead else who.effects:
            if cycles_within(effect, seconds) > _MOST_CYCLES:
                most = f"pass no more than {_MOST_CYCLES} of its cycles"
                raise InputError(f"{who.name} is under “{effect.name}”: end that first, or {most}")


def _wind_down(draft: Draft, combatant_id: str, seconds: int) -> None:
    """End what only turns would otherwise count off."""
    draft.put_counted_down(reloaded_for(draft.get(combatant_id), seconds))
    who = after_a_pause(draft.get(combatant_id))
    if seconds >= MINUTE:
        who = who.losing(Condition.STUNNED).without_effects(*who.restrained_by(Restraint.SURPRISED))
    draft.put(who)


def _keep_one_of_each(draft: Draft, combatant_id: str, action_id: str) -> None:
    """The latest, since that is the one that a later answer may be for."""
    fresh = [
        one
        for one in draft.rolls
        if one.combatant == combatant_id and one.cause.startswith(action_id)
    ]
    kept = {(roll.kind, roll.check.location): roll for roll in fresh}.values()
    draft.rolls = [roll for roll in draft.rolls if roll not in fresh or roll in kept]
