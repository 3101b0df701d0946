"""Shots, and reloading. A reload's `level` is the seconds until it next loads anything."""

from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.effect import Effect, effect_of


def shots_left(who: Combatant, attack: Attack) -> int | None:
    """None for a weapon that never runs out."""
    if attack.shots is None:
        return None
    return max(0, attack.shots - who.shots_spent.get(attack.magazine, 0))


def reloading_of(who: Combatant, attack: Attack) -> Effect | None:
    return who.effect(_reloading(attack).key)


def after_firing(who: Combatant, attack: Attack, shots: int) -> Combatant:
    """With so many fewer, and no longer reloading."""
    if not attack.is_ranged or attack.shots is None:
        return who
    spent = who.shots_spent.get(attack.magazine, 0) + shots
    return _stopped(who, attack).but(shots_spent={**who.shots_spent, attack.magazine: spent})


def beginning_to_reload(who: Combatant, attack: Attack) -> Combatant:
    return who.with_effect(_reloading(attack).but(level=attack.reload_seconds or 0))


def reloaded(who: Combatant, attack: Attack, rounds: int | None = None) -> Combatant:
    """With no number of rounds, it is full."""
    spent = dict(who.shots_spent)
    lacking = spent.pop(attack.magazine, 0)
    if rounds is not None and rounds < lacking:
        return who.but(shots_spent={**spent, attack.magazine: lacking - rounds})
    return _stopped(who, attack).but(shots_spent=spent)


def after_reloading_for(who: Combatant, seconds: int | None) -> Combatant:
    """With None, for as long as it takes."""
    magazines = {one.magazine: one for one in who.sheet.attacks}
    for effect in [one for one in who.effects if one.condition is Condition.RELOADING]:
        attack = magazines.get(effect.weapon or "")
        if attack is None:
            who = who.without_effects(effect.key)
        elif seconds is not None and seconds < effect.level:
            who = who.with_effect(effect.but(level=effect.level - seconds))
        elif seconds is not None and attack.reloads_by_round and attack.reload_seconds:
            more, into_the_next = divmod(seconds - effect.level, attack.reload_seconds)
            who = who.with_effect(effect.but(level=attack.reload_seconds - into_the_next))
            who = reloaded(who, attack, 1 + more)
        else:
            who = reloaded(who, attack)
    return who


def _reloading(attack: Attack) -> Effect:
    return effect_of(Condition.RELOADING).but(weapon=attack.magazine)


def _stopped(who: Combatant, attack: Attack) -> Combatant:
    return who.without_effects(_reloading(attack).key)
