"""Giving aid, and healing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.draft import Draft
from tracker.fight.events import Happened, Happening, Remarked
from tracker.model.base import Score
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.dice_fields import DiceText
from tracker.model.encounter import Encounter
from tracker.model.roll import Roll
from tracker.model.sheet import Positive
from tracker.model.traits import Trait
from tracker.model.vocabulary import Act, RollKind
from tracker.model.wound import Wound
from tracker.rules.any_roll import terms_for
from tracker.rules.injury import injury_system
from tracker.rules.injury.interface import InjurySystem
from tracker.rules.layers import pieces_on
from tracker.rules.modifiers import total
from tracker.rules.status import can

Aid = Literal[RollKind.BANDAGE, RollKind.TREAT, RollKind.STABILIZE]
SKILL_FOR: dict[Aid, str] = {
    RollKind.BANDAGE: "First Aid",
    RollKind.TREAT: "First Aid",
    RollKind.STABILIZE: "Surgery",
}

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


class _Mending(Action):
    patients: tuple[str, ...] = Field(min_length=1)
    location: str | None = None
    hp: Positive | None = None
    # In place of `hp`. They are rolled for each patient, and give at least 1.
    dice: DiceText | None = None

    def _amount(self, draft: Draft, patient_id: str) -> int | None:
        return max(1, draft.roller.roll(self.dice, f"mend {patient_id}")) if self.dice else self.hp


class Heal(_Mending):
    """With no location, at the worst wound that can heal."""

    kind: Literal["heal"] = "heal"

    def apply(self, draft: Draft) -> None:
        _where_it_helps(partial(self._heal, draft), self.patients)

    def _heal(self, draft: Draft, patient_id: str) -> None:
        patient, system = _living(draft, patient_id), injury_system(draft.rules)
        if not (hp := self._amount(draft, patient_id)):
            raise InputError("Give the HP to heal")
        body, told = patient.sheet.body, f"{self.dice} = {hp}" if self.dice else hp
        places = [body.find(self.location)] if self.location else wounds_by_size(patient, system)
        for location in places or [body.core]:
            if (healed := system.heal(patient, hp, location)) != patient:
                with draft.holding_events() as consequences:
                    draft.put_healed(healed)
                draft.tell(Happened(Happening.HEALED, draft.get(patient_id), told), *consequences)
                return
        raise InputError(f"{patient.name} cannot be healed: nothing there can heal")


class Repair(_Mending):
    """Put right worn armor or a machine, at one location or all, and in full or by an amount."""

    kind: Literal["repair"] = "repair"

    def apply(self, draft: Draft) -> None:
        _where_it_helps(partial(self._repair, draft), self.patients)

    def _repair(self, draft: Draft, patient_id: str) -> None:
        before, amount = draft.get(patient_id), self._amount(draft, patient_id)
        place = before.sheet.body.find(self.location) if self.location else None
        who = _with_armor_mended(before, place, amount)
        rolled = [Remarked(f"Repair of {who.name}: {self.dice} = {amount}")] if self.dice else []
        is_machine = who.sheet.has(Trait.MACHINE)
        if who != before and (who.is_dead or not is_machine):
            draft.put(who)
            draft.tell(*rolled, Happened(Happening.ARMOR_REPAIRED, who))
            return
        _living(draft, patient_id)
        if not is_machine:
            raise InputError(f"{who.name} is no machine, and has no worn armor there to repair")
        if amount:
            who = injury_system(draft.rules).heal(who, amount, place)
        else:
            for at, wound in before.wounds.items():
                if self.location in (None, at):
                    who = who.with_wound(at, Wound(severed=wound.severed, note=wound.note))
        if not injury_system(draft.rules).is_spent(who):
            who = who.losing(Condition.UNCONSCIOUS)
        if who == before:
            raise InputError(f"{who.name} has nothing there to repair")
        draft.put(who)
        draft.tell(*rolled, Happened(Happening.REPAIRED, draft.get(patient_id)))


def _with_armor_mended(who: Combatant, place: Location | None, amount: int | None) -> Combatant:
    there = {piece.id for piece in pieces_on(who, place)} if place else set(who.wear)
    left = {
        piece: lost - (amount or lost) if piece in there else lost
        for piece, lost in who.wear.items()
    }
    return who.but(wear={piece: lost for piece, lost in left.items() if lost > 0})


def helpers(encounter: Encounter, patient: Combatant, aid: Aid) -> list[tuple[Combatant, int]]:
    """The patient's friends who have the skill and can act, with it as it stands, best first."""
    rules, wanted, able = encounter.rules, SKILL_FOR[aid].casefold(), []
    for who in encounter.combatants:
        # It may go on, as in "First Aid/TL3 (Human)".
        skills = [one for one in who.sheet.skills if one.name.casefold().startswith(wanted)]
        level = max((total(terms_for(who, one.name, 0, rules)) for one in skills), default=0)
        is_able = can(who, rules, Act.ACT) and can(who, rules, Act.FIGHT)
        if level > 0 and is_able and who.sides_with(patient):
            able.append((who, level))
    return sorted(able, key=lambda one: -one[1])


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
