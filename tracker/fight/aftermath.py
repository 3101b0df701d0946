"""Passing time, giving aid and healing."""

from typing import Literal

from pydantic import Field

from tracker.describe.overview import summary
from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.answers import is_the_gms, roll_out
from tracker.fight.clock import elapse, seconds_to_next_roll
from tracker.fight.draft import Draft
from tracker.fight.turns import UNTIL_NEXT_TURN
from tracker.model.base import Score
from tracker.model.combatant import Combatant, Condition
from tracker.model.roll import RollKind
from tracker.model.sheet import Positive
from tracker.rules.checks import name_of
from tracker.rules.recovery import recovery
from tracker.text import DAY, MINUTE, count, duration

MAX_SECONDS = 1000 * DAY


class PassTime(Action):
    kind: Literal["pass_time"] = "pass_time"
    seconds: int = Field(ge=1, le=MAX_SECONDS)
    resting: bool = True
    # Otherwise time stops at the first roll that a player comes to owe.
    roll_for_party: bool = False

    def apply(self, draft: Draft) -> str:
        if owing := [
            roll.combatant for roll in draft.rolls if not self._rolls_for(draft.get(roll.combatant))
        ]:
            raise InputError(
                f"Answer the rolls of {draft.names(owing)} first, or have them rolled too"
            )
        stops = (
            seconds_to_next_roll(who, draft.rules, self.resting)
            for who in draft.combatants.values()
            if not self._rolls_for(who)
        )
        span = min([self.seconds, *(stop for stop in stops if stop)])
        draft.clock += span
        draft.seconds_pending = self.seconds - span
        said = f"Time passes: {duration(span)}{' of rest' * self.resting}."
        if draft.seconds_pending:
            said += (
                f" It stops for the players' rolls, with {duration(draft.seconds_pending)} to go."
            )
        draft.say(said)
        for combatant_id in list(draft.combatants):
            self._pass_for(draft, combatant_id, span)
        return f"passing {duration(span)}"

    def _rolls_for(self, who: Combatant) -> bool:
        return self.roll_for_party or is_the_gms(who)

    def _pass_for(self, draft: Draft, combatant_id: str, span: int) -> None:
        """However many rolls a combatant makes, the log gets one line, with them as its working."""
        who = draft.get(combatant_id)
        before = summary(who, draft.rules)
        earlier, draft.entries = draft.entries, []

        def roll_what_is_owed() -> int:
            wanted = self._rolls_for(who)
            return len(roll_out(draft, lambda one: wanted and one.id == combatant_id, draft.roller))

        rolls, passed = roll_what_is_owed(), 0
        while passed < span:
            wait = seconds_to_next_roll(draft.get(combatant_id), draft.rules, self.resting)
            step = min(span - passed, wait or span)
            passed += step
            elapse(draft, combatant_id, step, self.resting, f"{self.id}.{passed}")
            rolls += roll_what_is_owed()
        ended = (*UNTIL_NEXT_TURN, *([Condition.STUNNED] if span >= MINUTE else []))
        draft.put(draft.get(combatant_id).losing(*ended).but(shocks=()))
        details, draft.entries = draft.entries, earlier
        after = summary(draft.get(combatant_id), draft.rules)
        if details or after != before:
            made = f" makes {count(rolls, 'roll')}" if rolls else ""
            died = draft.get(combatant_id).is_dead and details
            cause = f" At the last: {details[-1].text}" if died else ""
            draft.say(f"{who.name}{made}: {after}.{cause}", [entry.text for entry in details])


class GiveAid(Action):
    """Call for a helper's roll, which then waits with the others owed."""

    kind: Literal["give_aid"] = "give_aid"
    aid: Literal[RollKind.BANDAGE, RollKind.TREAT, RollKind.STABILIZE]
    patient: str
    locations: tuple[str, ...] = Field(min_length=1)
    skill: Score

    def apply(self, draft: Draft) -> str:
        patient = _living(draft, self.patient)
        if self.aid is RollKind.STABILIZE and not patient.dying:
            raise InputError(f"{patient.name} has no mortal wound to stabilize")
        owed = []
        for location in map(patient.sheet.body.find, self.locations):
            if self.aid is RollKind.BANDAGE and not patient.wound(location.id).bleeding:
                raise InputError(f"{patient.name}’s {location.name.lower()} is not bleeding")
            owed.append(recovery(draft.rules).aid_check(self.aid, patient, location, self.skill))
        draft.owe(patient.id, list(dict.fromkeys(owed)), self.id)
        return f"{name_of(owed[0])} for {patient.name}"


class Heal(Action):
    kind: Literal["heal"] = "heal"
    patient: str
    location: str
    hp: Positive

    def apply(self, draft: Draft) -> str:
        patient = _living(draft, self.patient)
        location = patient.sheet.body.find(self.location)
        healed = recovery(draft.rules).heal(patient, self.hp, location)
        if healed == patient:
            cause = (
                "stabilize the mortal wound first" if patient.dying else "nothing there can heal"
            )
            raise InputError(f"{patient.name} cannot be healed: {cause}")
        draft.put(healed)
        draft.say(f"{patient.name} is healed by {self.hp} HP: {summary(healed, draft.rules)}.")
        return f"healing of {patient.name}"


def _living(draft: Draft, patient_id: str) -> Combatant:
    patient = draft.get(patient_id)
    if patient.is_dead:
        raise InputError(f"{patient.name} is dead")
    return patient
