"""Landing hits: one, a burst, or a blast."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from tracker.dice.damage import Damage
from tracker.dice.parser import parse_damage
from tracker.fight.action import Action
from tracker.fight.draft import Draft
from tracker.fight.events import Struck
from tracker.fight.harm import inflict
from tracker.model.attack import Attack
from tracker.model.base import Frozen
from tracker.model.combatant import Combatant, Condition
from tracker.model.encounter import Encounter
from tracker.model.hit import Hit
from tracker.model.roll import Wounding
from tracker.model.traits import Trait
from tracker.rules.armament import attacks_of, damage_of, why_unusable
from tracker.rules.hit import HitResult, resolve_hit

MAX_BLOWS = 500


class Blow(Frozen):
    target: str
    hit: Hit


class Strike(Action):
    kind: Literal["strike"] = "strike"
    blows: tuple[Blow, ...] = Field(min_length=1, max_length=MAX_BLOWS)
    attacker: str | None = None
    # What the attacker's next hit defaults to.
    attack: Attack | None = None

    @property
    def subject(self) -> str:
        return self.blows[0].target

    @property
    def is_blast(self) -> bool:
        """One explosion, rolled once, on targets that are each hit once."""
        first = self.blows[0].hit
        return (
            parse_damage(first.damage, first.attacker_st).is_explosion
            and len({blow.target for blow in self.blows}) == len(self.blows)
            and len({(blow.hit.damage, blow.hit.roll) for blow in self.blows}) == 1
        )

    def apply(self, draft: Draft) -> None:
        self._land(draft)

    def preview(self, encounter: Encounter) -> list[HitResult]:
        """Exactly what applying it would do, each blow meeting the wounds of those before."""
        return self._land(Draft(encounter, self.id))

    def _land(self, draft: Draft) -> list[HitResult]:
        attacker = draft.combatants.get(self.attacker or "")
        if attacker:
            attack = self.attack or attacker.last_attack
            draft.put(attacker.but(last_attack=attack).losing(Condition.WAITING))
        results = []
        shared = draft.roller.within("0") if self.is_blast else None
        for index, blow in enumerate(self.blows):
            roller = draft.roller.within(str(index))
            result = resolve_hit(draft.get(blow.target), blow.hit, draft.rules, roller, shared)
            draft.tell(Struck(attacker, result))
            is_one_of_several = sum(one.target == blow.target for one in self.blows) > 1
            suffer(draft, result, f"{self.id}.{index}", index + 1 if is_one_of_several else None)
            results.append(result)
        return results


def suffer(draft: Draft, result: HitResult, cause: str, number: int | None) -> None:
    """`number` tells one hit of a burst from the others."""
    wounding = Wounding(
        location=result.prepared.location.id,
        basic=result.basic,
        damage_type=result.prepared.damage.type,
        number=number,
    )
    inflict(draft, _marked(result), result.harm, wounding, cause)


def default_attacker(encounter: Encounter, target_id: str | None) -> Combatant | None:
    """Whoever is acting, unless they are the one being hit, or cannot attack."""
    actor = encounter.get(encounter.turn)
    return None if not actor or actor.id == target_id or actor.sheet.has(Trait.MISTY) else actor


def _marked(result: HitResult) -> Combatant:
    """The target with the GM's note, and with more time to reform if it had collapsed."""
    target, place, note = (
        result.prepared.target,
        result.prepared.location.id,
        result.prepared.hit.note.strip(),
    )
    if note:
        notes = "; ".join(filter(None, (target.wound(place).note, note)))
        target = target.change_wound(place, note=notes)
    if target.seconds_to_reform and result.harm.wounds:
        target = target.but(seconds_to_reform=target.seconds_to_reform + result.seconds_to_reform)
    return target


def usable_attacks(attacker: Combatant) -> Iterator[tuple[Attack, Damage]]:
    """The last attack made, then the others, leaving out mere notes and those that are lost."""
    last, own = [attacker.last_attack] if attacker.last_attack else [], attacks_of(attacker)
    for attack in dict.fromkeys([*last, *own]):
        is_lost = attack in own and why_unusable(attacker, attack)
        if not is_lost and (damage := damage_of(attacker, attack)):
            yield attack, damage
