"""Landing one hit, with all that it wears away, sets alight and carries."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tracker.dice.rolling import Roller
from tracker.fight.draft import Draft
from tracker.fight.events import KeptOut, Poisoned, Struck
from tracker.fight.harm import inflict
from tracker.model.combatant import Combatant
from tracker.model.effect import Cycle, Effect
from tracker.model.exchange import Exchange
from tracker.model.hit import Hit
from tracker.model.roll import AnyRoll, Check, PainCheck, ResistCheck, Wounding
from tracker.model.vocabulary import RollKind
from tracker.rules import checks
from tracker.rules.anatomy import random_location
from tracker.rules.carried import (
    arrives,
    fragment_of,
    fragments_check,
    hit_of,
    hit_of_cycle,
    on_what_is_there,
)
from tracker.rules.effects import poison_from, under
from tracker.rules.hit import HitResult, resolve_hit
from tracker.rules.layers import worn_down

ONE_BETWEEN_THEM = (RollKind.KNOCKDOWN, RollKind.PAIN)
FRAGMENT = "A fragment"


class Origin(NamedTuple):
    """Where a hit comes from. Its cause names its rolls, and seeds its dice."""

    cause: str
    attacker: Combatant | None = None
    exchange: Exchange | None = None
    # Which of several hits together, from 1.
    number: int | None = None
    # What it is, where it is not the attacker's own blow: an effect's name, or a fragment.
    source: str = ""


def deliver(
    draft: Draft,
    target_id: str,
    hit: Hit,
    origin: Origin,
    roller: Roller,
    shared: Roller | None = None,
    defer: Callable[[int, Hit], None] | None = None,
) -> HitResult:
    """`shared` rolls the damage of a blast. `defer` takes each carried hit, to be rolled for."""
    result = resolve_hit(draft.get(target_id), hit, draft.rules, roller, shared)
    _suffer(draft, result, origin)
    carried = []
    for part, rider in enumerate(result.prepared.damage.riders, start=1):
        victim = draft.get(target_id)
        if not arrives(rider, result):
            draft.tell(KeptOut(victim, rider, origin.exchange))
        elif rider.is_poison:
            poison = poison_from(victim, rider, result.prepared.location.id)
            draft.put(victim.with_effect(poison))
            draft.tell(Poisoned(victim, rider, origin.exchange))
            run_cycles(draft, target_id, f"{origin.cause}+{part}")
        elif defer:
            defer(part, hit_of(rider, result))
        else:
            rolled = next(iter(hit.carried_rolls[part - 1 :]), None)
            rollers = roller.within(f"+{part}"), shared and shared.within(f"+{part}")
            following = on_what_is_there(hit_of(rider, result), victim).but(roll=rolled)
            carried.append(deliver_carried(draft, target_id, following, origin, part, *rollers))
    if fragment := fragment_of(result.prepared):
        victim, cause = draft.get(target_id), f"{origin.cause}+fragments"
        if hit.distance:
            draft.owe(target_id, [fragments_check(victim, fragment, hit.distance)], cause)
        elif defer:
            place = random_location(victim, Roller(cause))[1]
            defer(len(result.prepared.damage.riders) + 1, fragment.but(location=place.id))
        else:
            carried += deliver_fragments(draft, target_id, fragment, 1, cause)
    return replace(result, carried=tuple(carried)) if carried else result


def deliver_carried(
    draft: Draft,
    target_id: str,
    hit: Hit,
    carrier: Origin,
    part: int,
    roller: Roller,
    shared: Roller | None = None,
) -> HitResult:
    origin = carrier._replace(cause=f"{carrier.cause}+{part}")
    result = resolve_hit(draft.get(target_id), hit, draft.rules, roller, shared)
    _suffer(draft, result, origin)
    draft.rolls = [
        roll.but(cause=carrier.cause) if roll.cause == origin.cause else roll
        for roll in draft.rolls
    ]
    for kind in ONE_BETWEEN_THEM:
        alike = [roll for roll in draft.rolls if (roll.cause, roll.kind) == (carrier.cause, kind)]
        for milder in sorted(alike, key=lambda roll: badness(roll.check), reverse=True)[1:]:
            draft.rolls.remove(milder)
    return result


def deliver_fragments(
    draft: Draft, target_id: str, fragment: Hit, hits: int, cause: str
) -> list[HitResult]:
    results = []
    for number in range(1, hits + 1):
        origin = Origin(f"{cause}.{number}", number=number if hits > 1 else None, source=FRAGMENT)
        roller = Roller(origin.cause)
        place = random_location(draft.get(target_id), roller)[1]
        results.append(deliver(draft, target_id, fragment.but(location=place.id), origin, roller))
    return results


def run_cycles(draft: Draft, who_id: str, cause: str) -> None:
    """Let each cycle that is due come round."""
    for name in [one.name for one in draft.get(who_id).effects if _is_due(one)]:
        who = draft.get(who_id)
        effect = who.effect(name)
        if who.is_dead or not (effect and effect.cycle):
            continue
        cycle, own_cause = effect.cycle, f"{cause}.{who.effects.index(effect)}"
        times = cycle.times and cycle.times - 1
        following = (
            None if times == 0 else cycle.but(times=times, seconds_to_next=cycle.seconds_apart)
        )
        renewed = effect.but(cycle=following)
        draft.put(who.but(effects=[renewed if one is effect else one for one in who.effects]))
        if cycle.resist is None:
            suffer_cycle(draft, who_id, name, cycle, own_cause)
        else:
            draft.owe(who_id, [checks.resist_check(who, name, cycle)], own_cause)


def suffer_cycle(draft: Draft, who_id: str, name: str, cycle: Cycle, cause: str) -> None:
    if hit := hit_of_cycle(draft.get(who_id), cycle):
        deliver(draft, who_id, hit, Origin(cause, source=name), roller_of_cycle(cause, who_id))
        end_if_run_out(draft, who_id, name)


def roller_of_cycle(cause: str, who_id: str) -> Roller:
    return Roller(f"{cause} {who_id}")


def end_if_run_out(draft: Draft, who_id: str, name: str) -> None:
    """An effect that was nothing but its cycles ends with the last of them."""
    who = draft.get(who_id)
    effect = who.effect(name)
    is_pending = any(
        isinstance(roll.check, ResistCheck)
        and (roll.combatant, roll.check.effect) == (who_id, name)
        for roll in draft.rolls
    )
    if effect and effect.is_only_a_note and not (effect.seconds or is_pending):
        draft.put_counted_down(who.without_effects(name))


def _is_due(effect: Effect) -> bool:
    return effect.cycle is not None and not effect.cycle.seconds_to_next


def badness(check: AnyRoll) -> tuple[int, int]:
    assert isinstance(check, Check)
    return check.pain if isinstance(check, PainCheck) else 0, -check.target


def _suffer(draft: Draft, result: HitResult, origin: Origin) -> None:
    draft.tell(Struck(origin.attacker, result, origin.exchange, origin.source))
    wounding = Wounding(
        location=result.prepared.location.id,
        basic=result.basic,
        damage_type=result.prepared.damage.type,
        number=origin.number,
    )
    victim = worn_down(_marked(result), result.wear)
    if result.fire and not victim.is_dead:
        victim = under(victim, result.fire)
    inflict(draft, victim, result.harm, wounding, origin.cause)


def _marked(result: HitResult) -> Combatant:
    """The target with the GM's note, and with more time to reform if it had collapsed."""
    target, place = result.prepared.target, result.prepared.location.id
    note = result.prepared.hit.note.strip()
    if note:
        notes = "; ".join(filter(None, (target.wound(place).note, note)))
        target = target.change_wound(place, note=notes)
    if target.seconds_to_reform and result.harm.wounds:
        target = target.but(seconds_to_reform=target.seconds_to_reform + result.seconds_to_reform)
    return target
