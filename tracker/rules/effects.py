"""The ready-made effects, and those that the rules bring about."""

import re
from itertools import chain, count

from tracker.dice.damage import Damage, DamageType, Rider, Tag
from tracker.dice.expression import Dice
from tracker.model.combatant import Combatant
from tracker.model.effect import Cycle, Effect, Restraint
from tracker.model.vocabulary import Stat
from tracker.text import MINUTE

_TO_CATCH_FIRE = 3
_TO_BE_ABLAZE = 10


def _effect(
    name: str, modifiers: dict[str, int], *restraints: Restraint, **fields: object
) -> Effect:
    return Effect.model_validate(
        {"name": name, "modifiers": modifiers, "restraints": restraints, **fields}
    )


def _flames(dice: Dice) -> Cycle:
    return Cycle(damage=Damage(dice, DamageType.BURNING), seconds_to_next=1, is_flames=True)


OFF_BALANCE = _effect("Off balance", {"defenses": -2}, until="next_turn")
ARM_OUT = _effect("Arm out", {}, Restraint.NO_WEAPON_ARM, seconds=30 * MINUTE)
LOSES_TURN = _effect("Loses next turn", {}, Restraint.LOSES_TURN, seconds=1, until="fight")
SURPRISED = _effect("Surprised", {}, Restraint.STUNNED, Restraint.SURPRISED, until="fight")
IN_RESERVE = _effect("In reserve", {}, Restraint.IN_RESERVE)
BURNING = _effect("Burning", {"dx": -2}, cycle=_flames(Dice.of(1, -4)))
ABLAZE = _effect("Ablaze", {"dx": -3}, cycle=_flames(Dice.of(1, -1)))
READY_MADE = (
    _effect(
        "Grappled", {"dx": -4, "dodge": -1, "parry": -2, "block": -2}, Restraint.HELD, until="fight"
    ),
    OFF_BALANCE,
    SURPRISED,
    _effect("Dazed", {}, Restraint.STUNNED),
    _effect("Paralyzed", {}, Restraint.STUNNED, Restraint.PARALYZED),
    _effect("Nauseated", {"dx": -2, "iq": -2, "ht": -2, "defenses": -1}),
    _effect("Drowsy", {"dx": -2, "iq": -2}),
    _effect("Drunk", {"dx": -2, "iq": -2}),
    _effect("Tipsy", {"dx": -1, "iq": -1}),
    _effect("Coughing", {"dx": -3, "iq": -1}),
    _effect("Retching", {"dx": -5, "iq": -5}),
    BURNING,
    ABLAZE,
    IN_RESERVE,
)
_READY_MADE_NAMES = {one.name for one in (*READY_MADE, ARM_OUT, LOSES_TURN)}


def is_the_gms_own(effect: Effect) -> bool:
    """Neither ready-made, nor the poison of a hit, which alone has a location."""
    if effect.cycle and effect.cycle.location and re.fullmatch(r"Poison( [0-9]+)?", effect.name):
        return False
    return effect.name not in _READY_MADE_NAMES


def is_known_to_players(effect: Effect) -> bool:
    return effect.shown or not is_the_gms_own(effect)


def under(who: Combatant, effect: Effect) -> Combatant:
    """With the effect, in place of any of its name. Nobody is both burning and ablaze."""
    if effect.name in (BURNING.name, ABLAZE.name):
        who = who.without_effects(BURNING.name, ABLAZE.name)
    return who.with_effect(effect)


def fire_from(who: Combatant, damage: Damage, basic: int) -> Effect | None:
    """What a hit sets alight, where that is more than burns already."""
    if damage.type is not DamageType.BURNING or who.effect(ABLAZE.name):
        return None
    heat = basic // 10 if Tag.TIGHT_BEAM in damage.tags else basic
    if heat >= _TO_BE_ABLAZE:
        return ABLAZE
    return BURNING if heat >= _TO_CATCH_FIRE and not who.effect(BURNING.name) else None


def poison_from(who: Combatant, rider: Rider, location: str) -> Effect:
    """Each dose runs on its own, and so has a name of its own."""
    names = chain(["Poison"], (f"Poison {number}" for number in count(2)))
    cycle = Cycle(
        damage=rider.damage,
        resist=rider.dosage.resist,
        times=rider.dosage.cycles,
        seconds_apart=rider.dosage.seconds_apart,
        location=location,
    )
    return Effect(name=next(name for name in names if not who.effect(name)), cycle=cycle)


def damage_bonuses(attacker: Combatant) -> tuple[tuple[str, int], ...]:
    modifiers = ((one.name, one.modifiers.get(Stat.DAMAGE)) for one in attacker.effects)
    return tuple((name, amount) for name, amount in modifiers if amount)
