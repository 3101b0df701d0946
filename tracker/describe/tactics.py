"""What the program remembers of a combatant's attacks and defenses, in a few words each."""

from collections.abc import Iterator

from tracker.model.combatant import Combatant
from tracker.rules.armament import shots_left
from tracker.rules.attack_roll import aim_bonus
from tracker.text import duration, signed


def tactic_labels(who: Combatant) -> Iterator[str]:
    tactics, attacks, named = who.tactics, who.sheet.attacks, who.sheet.weapon_name
    if aim := tactics.aim:
        aimed = (one for one in (who.last_attack, *attacks) if one and one.weapon == aim.weapon)
        attack = next(aimed, None)
        yield f"Aiming {signed(aim_bonus(attack, aim))}" if attack else "Aiming"
    if tactics.evaluation:
        yield f"Evaluate {signed(tactics.evaluation.amount)}"
    yield from (f"Feint {signed(-feint.amount)}" for feint in tactics.feints)
    if parries := sum(tactics.parries.values()):
        yield "Parried" if parries == 1 else f"Parried × {parries}"
    if tactics.has_blocked:
        yield "Blocked"
    yield from (f"{named(weapon)} cannot parry" for weapon in sorted(tactics.unbalanced))
    yield from (f"{named(weapon)} {mishap}" for weapon, mishap in tactics.mishaps.items())
    for magazine, attack in {one.magazine: one for one in attacks}.items():
        if seconds := tactics.seconds_to_reload.get(magazine):
            yield f"Reloading {named(attack.weapon)} ({duration(seconds)})"
        elif attack.shots and shots_left(who, attack) == 0:
            yield f"{named(attack.weapon)} empty"
