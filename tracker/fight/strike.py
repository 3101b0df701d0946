"""Landing hits: one, a burst, or a blast."""

from typing import Literal

from pydantic import Field

from tracker.describe import hit_report
from tracker.dice.parser import parse_damage
from tracker.fight.action import Action
from tracker.fight.draft import Draft
from tracker.fight.harm import inflict
from tracker.model.base import Frozen
from tracker.model.combatant import Combatant, Condition
from tracker.model.encounter import Encounter
from tracker.model.hit import Hit, Overrule
from tracker.model.sheet import Attack
from tracker.model.traits import Trait
from tracker.rules.hit import HitResult, resolve_hit
from tracker.text import capital, count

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

    def apply(self, draft: Draft) -> str:
        self._land(draft)
        hits = "hit" if len(self.blows) == 1 else count(len(self.blows), "hit")
        return f"{hits} on {draft.names(blow.target for blow in self.blows)}"

    def preview(self, encounter: Encounter) -> list[HitResult]:
        """Exactly what applying it would do, each blow meeting the wounds of those before."""
        return self._land(Draft(encounter, self.id))

    def _land(self, draft: Draft) -> list[HitResult]:
        attacker = draft.combatants.get(self.attacker or "")
        if attacker:
            attack = self.attack or attacker.last_attack
            draft.put(attacker.but(last_attack=attack).losing(Condition.WAITING))
        results = []
        for index, blow in enumerate(self.blows):
            target = draft.get(blow.target)
            result = resolve_hit(target, blow.hit, draft.rules, draft.roller.within(str(index)))
            draft.say(_sentence(attacker, result), hit_report.step_lines(result))
            inflict(
                draft, _marked(result), result.prepared.location, result.harm, f"{self.id}.{index}"
            )
            results.append(result)
        return results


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


def _sentence(attacker: Combatant | None, result: HitResult) -> str:
    prepared = result.prepared
    who = (
        f"{attacker.name} hits {prepared.target.name}"
        if attacker
        else f"Hit on {prepared.target.name}"
    )
    damage = str(prepared.damage) + (f" for {result.basic}" if prepared.to_roll else "")
    outcome = hit_report.verdict(result.harm, prepared.location).label
    overruled = " (overruled)" if prepared.hit.overrule != Overrule() else ""
    result_first = ", ".join([outcome + overruled, *hit_report.things_to_play_out(result)])
    return f"{who}, {prepared.place}, {damage}: {result_first}. {capital(hit_report.armor_summary(result))}."
