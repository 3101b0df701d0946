"""Counting effects down, and bringing their cycles round."""

from tracker.fight.delivery import run_cycles
from tracker.fight.draft import Draft
from tracker.model.effect import Effect
from tracker.rules.effects import seconds_to_next_event


def after_a_turn(draft: Draft, actor_id: str) -> None:
    """A second passes for each effect that is counted by this combatant's turns."""
    for who in [one for one in draft.combatants.values() if one.effects]:
        counting = {
            effect.name
            for effect in who.effects
            if (effect.counted_by if effect.counted_by in draft.combatants else who.id) == actor_id
        }
        if counting:
            _count(draft, who.id, counting, 1, f"{draft.action_id}.{draft.clock}.{actor_id}")


def after_seconds(draft: Draft, who_id: str, seconds: int, cause: str) -> None:
    passed = 0
    while passed < seconds and (who := draft.get(who_id)).effects:
        waits = [] if who.is_dead else seconds_to_next_event(who)
        step = max(1, min([seconds - passed, *waits]))
        passed += step
        _count(draft, who_id, {one.name for one in who.effects}, step, f"{cause}.{passed}")


def cycles_within(effect: Effect, seconds: int) -> int:
    """At most how many come round."""
    if not effect.cycle:
        return 0
    span = seconds if effect.seconds is None else min(seconds, effect.seconds)
    return min(span // effect.cycle.seconds_apart, effect.cycle.times or span)


def _count(draft: Draft, who_id: str, names: set[str], seconds: int, cause: str) -> None:
    """An effect's last second still has its cycle."""
    who = draft.get(who_id)
    effects = [_later(one, seconds) if one.name in names else one for one in who.effects]
    if effects == list(who.effects):
        return
    draft.put(who.but(effects=effects))
    run_cycles(draft, who_id, cause)
    who = draft.get(who_id)
    lasting = [one for one in who.effects if one.seconds != 0]
    if len(lasting) < len(who.effects):
        draft.put_counted_down(who.but(effects=lasting))


def _later(effect: Effect, seconds: int) -> Effect:
    if effect.seconds is not None:
        effect = effect.but(seconds=max(0, effect.seconds - seconds))
    if cycle := effect.cycle:
        effect = effect.but(
            cycle=cycle.but(seconds_to_next=max(0, cycle.seconds_to_next - seconds))
        )
    return effect
