"""Which attacks a combatant has, and which of them wounds or a form have taken away."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from tracker.dice.amounts import ByStrength
from tracker.dice.damage import Damage, DamageType
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant
from tracker.model.sheet import Sheet
from tracker.model.tactics import UNLISTED_WEAPON, Mishap
from tracker.model.traits import Trait
from tracker.rules.anatomy import has_a_part_out_of_use, has_lost_arm, is_out_of_use
from tracker.rules.checks import chance

_SWARM_BITE = Damage(ByStrength("thr"), DamageType.CRUSHING)


def is_held(sheet: Sheet, attack: Attack) -> bool:
    """Whether it can be dropped or broken."""
    if attack.natural or sheet.has(Trait.VEHICLE):
        return False
    places = locations_used(sheet, attack)
    return not attack.uses or any(one.role in (Role.ARM, Role.HAND) for one in places)


def locations_used(sheet: Sheet, attack: Attack) -> list[Location]:
    """Any one of them will do. A held weapon has none, unless it is on a vehicle's mount."""
    part = attack.uses or (Role.ARM if sheet.has(Trait.VEHICLE) else None)
    return [location for location in sheet.body.locations if part in (location.id, location.role)]


def attacks_of(who: Combatant) -> tuple[Attack, ...]:
    attacks = who.sheet.attacks
    if who.sheet.has(Trait.BODY_OF_SWARM) and not any(map(_is_swarm_bite, attacks)):
        bite = Attack(name="Swarm's bite", damage=_SWARM_BITE, natural=True, uses=Role.TORSO)
        return (*attacks, bite)
    return attacks


def why_unusable(who: Combatant, attack: Attack) -> str | None:
    """It fits after "cannot use it:"."""
    if who.sheet.has(Trait.MISTY):
        return "mist cannot attack"
    if who.seconds_to_reform and not _is_swarm_bite(attack):
        return "until it has reformed, a swarm can only bite"
    places = locations_used(who.sheet, attack) if has_a_part_out_of_use(who) else []
    if places and all(is_out_of_use(who, place) for place in places):
        return f"it needs the {places[0].name.lower()}"
    arm: Literal["weapon", "shield"] = "weapon" if attack.block is None else "shield"
    if not (attack.natural or attack.uses) and has_lost_arm(who, arm):
        return f"it needs the {arm} arm"
    return None


def why_not_ready(who: Combatant, attack: Attack) -> str | None:
    """As `why_unusable`, and also for a weapon that the GM has yet to ready."""
    if mishap := who.tactics.mishaps.get(attack.weapon):
        return f"it is {mishap}"
    return why_unusable(who, attack)


def ready_attacks(who: Combatant) -> list[Attack]:
    return [attack for attack in attacks_of(who) if not why_not_ready(who, attack)]


def usual_attack(who: Combatant, fits: Callable[[Attack], bool] = lambda _: True) -> int | None:
    """The place on the sheet of the last attack made, or else of the first that is ready.

    An imported sheet begins with bite and punch, so there it is the one likely to do the most.
    """
    attacks = attacks_of(who)

    def rank(index: int) -> tuple[bool, bool, Fraction]:
        attack = attacks[index]
        promise = _likely_damage(who, attack) if who.sheet.source else Fraction(0)
        return bool(why_not_ready(who, attack)), attack != who.last_attack, -promise

    return min((n for n, attack in enumerate(attacks) if fits(attack)), key=rank, default=None)


def weapon_in_hand(who: Combatant) -> Attack | None:
    held = [attack for attack in ready_attacks(who) if is_held(who.sheet, attack)]
    return who.last_attack if who.last_attack in held else next(iter(held), None)


def behind_own_parry(sheet: Sheet) -> set[str]:
    """The weapons that the sheet's own Parry stands for, and none if it is bare-handed."""
    melee = [one for one in sheet.attacks if not one.is_ranged and one.block is None]
    if not melee:
        return set() if sheet.parry is None else {UNLISTED_WEAPON}
    alike = (one for one in melee if one.parry_score in (None, sheet.parry))
    return {one.weapon for one in alike if is_held(sheet, one)}


def is_disarmed(who: Combatant) -> bool:
    """Whether every weapon behind the sheet's own Parry has had a mishap."""
    weapons = behind_own_parry(who.sheet) if who.tactics.mishaps else set()
    return bool(weapons) and weapons <= who.tactics.mishaps.keys()


def dropping_all(who: Combatant) -> Combatant:
    held = {attack.weapon for attack in attacks_of(who) if is_held(who.sheet, attack)}
    for weapon in sorted(held | behind_own_parry(who.sheet)):
        if who.tactics.mishaps.get(weapon) is not Mishap.BROKEN:
            who = with_mishap(who, weapon, Mishap.DROPPED)
    return who


def with_mishap(who: Combatant, weapon: str, mishap: Mishap) -> Combatant:
    aim = who.tactics.aim
    return who.change_tactics(
        mishaps={**who.tactics.mishaps, weapon: mishap},
        aim=None if aim and aim.weapon == weapon else aim,
    )


def is_a_master(sheet: Sheet) -> bool:
    return sheet.has(Trait.WEAPON_MASTER, Trait.TRAINED_BY_A_MASTER)


def shots_left(who: Combatant, attack: Attack) -> int | None:
    """None for a weapon that never runs out."""
    if attack.shots is None:
        return None
    return max(0, attack.shots - who.tactics.shots_spent.get(attack.magazine, 0))


def after_firing(who: Combatant, attack: Attack, shots: int) -> Combatant:
    """With so many fewer, and no longer reloading."""
    if not attack.is_ranged or attack.shots is None:
        return who
    tactics, magazine = who.tactics, attack.magazine
    spent = {**tactics.shots_spent, magazine: tactics.shots_spent.get(magazine, 0) + shots}
    waits = {key: wait for key, wait in tactics.seconds_to_reload.items() if key != magazine}
    return who.change_tactics(shots_spent=spent, seconds_to_reload=waits)


def damage_text_of(who: Combatant, attack: Attack) -> Damage | None:
    """None where it is only a note. It may lack a type, which the GM is then asked for."""
    try:
        return attack.damage.at_st(who.sheet.st) if isinstance(attack.damage, Damage) else None
    except InputError:
        return None


def damage_of(who: Combatant, attack: Attack) -> Damage | None:
    text = damage_text_of(who, attack)
    return text if text and text.stated_type else None


def takes_points(who: Combatant, attack: Attack) -> bool:
    """Whether its damage is given for each point of energy."""
    text = damage_text_of(who, attack)
    return text is not None and text.per_point


def fp_cost(who: Combatant, attack: Attack, points: int | None) -> int:
    return attack.fp_cost + ((points or 1) if takes_points(who, attack) else 0)


def _is_swarm_bite(attack: Attack) -> bool:
    return isinstance(attack.damage, Damage) and replace(attack.damage) == _SWARM_BITE


def _likely_damage(who: Combatant, attack: Attack) -> Fraction:
    """An explosion counts for nothing, since a grenade is nobody's usual weapon."""
    damage = damage_of(who, attack)
    if not (damage and attack.skill) or damage.is_explosion:
        return Fraction(0)
    return chance(attack.skill) * damage.amount.mean
