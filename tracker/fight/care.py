"""Giving aid, and healing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.draft import Draft
from tracker.fight.events import Happened, Happening
from tracker.model.base import Score
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.roll import Roll
from tracker.model.sheet import Positive
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.model.wound import Wound
from tracker.rules.injury import injury_system
from tracker.rules.injury.interface import InjurySystem
from tracker.rules.layers import pieces_on

Aid = Literal[RollKind.BANDAGE, RollKind.TREAT, RollKind.STABILIZE]

_Case = TypeVar("_Case")
_Result = TypeVar("_Result")


class GiveAid(Action):
    """Call for a helper's rolls, which then wait with the others owed."""

    kind: Literal["give_aid"] = "give_aid"
    aid: Aid
    patients: tuple[str, ...] = Field(min_length=1)
    # None is every wound that this aid can help.
    location: str | None = None
    skill: Score

    def apply(self, draft: Draft) -> None:
        def give(patient_id: str) -> None:
            patient = _living(draft, patient_id)
            if patient.sheet.has(Trait.MACHINE):
                raise InputError(f"{patient.name} is a machine: use Repair in place of aid")
            owed = self._checks(patient, injury_system(draft.rules))
            draft.owe_once(patient.id, [one for n, one in enumerate(owed) if one not in owed[:n]])
            draft.tell(Happened(Happening.AID_BEGINS, patient, self.aid))

        _where_it_helps(give, self.patients)

    def _checks(self, patient: Combatant, system: InjurySystem) -> list[Roll]:
        if self.aid is RollKind.STABILIZE:
            if not patient.dying:
                raise InputError(f"{patient.name} has no mortal wound to stabilize")
            return [system.stabilize_check(patient, self.skill)]

        def check_at(location: Location) -> Roll:
            if self.aid is RollKind.TREAT:
                return system.treat_check(patient, location, self.skill)
            return system.bandage_check(patient, location, self.skill)

        body = patient.sheet.body
        places = [body.find(self.location)] if self.location else wounds_by_size(patient, system)
        return _where_it_helps(check_at, places or [body.core])


class Heal(Action):
    kind: Literal["heal"] = "heal"
    patients: tuple[str, ...] = Field(min_length=1)
    # None is the worst wound that can heal.
    location: str | None = None
    hp: Positive

    def apply(self, draft: Draft) -> None:
        _where_it_helps(partial(self._heal, draft), self.patients)

    def _heal(self, draft: Draft, patient_id: str) -> None:
        patient, system = _living(draft, patient_id), injury_system(draft.rules)
        body = patient.sheet.body
        places = [body.find(self.location)] if self.location else wounds_by_size(patient, system)
        for location in places or [body.core]:
            if (healed := system.heal(patient, self.hp, location)) != patient:
                with draft.holding_events() as consequences:
                    draft.put_healed(healed)
                draft.tell(
                    Happened(Happening.HEALED, draft.get(patient_id), self.hp), *consequences
                )
                return
        raise InputError(f"{patient.name} cannot be healed: nothing there can heal")


class Repair(Action):
    """Put right worn armor or a machine, at one location or all. The GM judges time and rolls."""

    kind: Literal["repair"] = "repair"
    patients: tuple[str, ...] = Field(min_length=1)
    location: str | None = None

    def apply(self, draft: Draft) -> None:
        _where_it_helps(partial(self._repair, draft), self.patients)

    def _repair(self, draft: Draft, patient_id: str) -> None:
        before = draft.get(patient_id)
        who = self._with_armor_mended(before)
        is_machine = who.sheet.has(Trait.MACHINE)
        if who != before and (who.is_dead or not is_machine):
            draft.put(who)
            draft.tell(Happened(Happening.ARMOR_REPAIRED, who))
            return
        _living(draft, patient_id)
        if not is_machine:
            raise InputError(f"{who.name} is no machine, and has no worn armor there to repair")
        for place, wound in before.wounds.items():
            if self.location in (None, place):
                who = who.with_wound(place, Wound(severed=wound.severed, note=wound.note))
        if not injury_system(draft.rules).is_spent(who):
            who = who.losing(Condition.UNCONSCIOUS)
        if who == before:
            raise InputError(f"{who.name} has nothing there to repair")
        draft.put(who)
        draft.tell(Happened(Happening.REPAIRED, draft.get(patient_id)))

    def _with_armor_mended(self, who: Combatant) -> Combatant:
        if self.location is None:
            return who.but(wear={})
        there = {piece.id for piece in pieces_on(who, who.sheet.body.find(self.location))}
        return who.but(wear={piece: lost for piece, lost in who.wear.items() if piece not in there})


def wounds_by_size(patient: Combatant, system: InjurySystem) -> list[Location]:
    """The worst first."""
    sizes = {
        place: system.size_of(wound) or 0 for place, wound in patient.wounded() if wound.is_open
    }
    return sorted(sizes, key=lambda place: -sizes[place])


def _where_it_helps(attempt: Callable[[_Case], _Result], cases: Sequence[_Case]) -> list[_Result]:
    """Pass over the cases that are refused, unless all of them are."""
    results, refusals = [], []
    for case in cases:
        try:
            results.append(attempt(case))
        except InputError as refusal:
            refusals.append(refusal)
    if not results:
        raise refusals[0]
    return results


def _living(draft: Draft, patient_id: str) -> Combatant:
    patient = draft.get(patient_id)
    if patient.is_dead:
        raise InputError(
            f"{patient.name} is {'wrecked' if patient.sheet.has(Trait.MACHINE) else 'dead'}"
        )
    return patient
