"""What a `critical` roll comes to, as three tables of results."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tracker.model.attack import Attack
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant, WeaponState
from tracker.model.conditions import Condition
from tracker.model.effect import effect_of
from tracker.model.exchange import Exchange
from tracker.model.hit import Hit
from tracker.model.result import Fall, Result, SetWeapon, gain
from tracker.rules.anatomy import arm_of, present_locations
from tracker.rules.armament import damage_of, state_of
from tracker.rules.hands import held_weapons
from tracker.text import MINUTE


class Critical(NamedTuple):
    totals: tuple[int, ...]
    # For the log.
    says: str
    # What changes about the hit.
    to_the_hit: Mapping[str, object] = MappingProxyType({})
    # What befalls the target of a hit, or whoever missed.
    results: tuple[Result, ...] = ()


_MAJOR = {"stuns_as_major": True}
_HALF_UP = {"critical_armor": "half_up"}
_DROPPED = (SetWeapon(state=WeaponState.DROPPED),)
# The rules look for these rows.
NOTHING_MORE = Critical((9, 10, 11), "nothing more")
DROPS_ALL = Critical((12,), "the target drops all that it holds")
HALF_DR_AND_MAJOR = Critical(
    (4, 5), "half DR, and any wound stuns as a major one", _HALF_UP | _MAJOR
)
TO_THE_EYE = Critical((6, 7), "it goes to the eye")
BREAKS = Critical((3, 4, 17, 18), "{weapon} breaks", results=(SetWeapon(state=WeaponState.BROKEN),))
HITS_SELF = Critical((5,), "hits own arm or leg, which is not applied")
HITS_SELF_FOR_HALF = Critical((6,), "hits own arm or leg for half damage, which is not applied")
OFF_BALANCE = Critical((7, 13), "off balance", results=(gain(Condition.OFF_BALANCE),))
DROPPED = Critical((9, 10, 11, 14), "{weapon} is dropped", results=_DROPPED)
ARM_OUT = Critical((15,), "the weapon arm is out for 30 minutes")
FALLS = Critical((16,), "falls", results=(Fall(),))
LEFT_TO_THE_GM = Critical((), "unarmed, so the GM rules what happens")
ROLL_AGAIN = Critical((), "it is rolled again")
ROLL_FOR_BREAKAGE = Critical((), "a second roll decides whether {weapon} breaks")

_ON_THE_BODY = (
    Critical((3, 18), "triple damage", {"critical": "triple"}),
    Critical((4, 17), "half DR", {"critical_armor": "half"}),
    Critical((5, 16), "double damage", {"critical": "double"}),
    Critical((6, 15), "maximum damage", {"critical": "maximum"}),
    Critical((7, 13, 14), "any wound stuns as a major one", _MAJOR),
    Critical((8,), "double shock", {"doubles_shock": True}),
    NOTHING_MORE,
    DROPS_ALL,
)
_ON_THE_HEAD = (
    Critical((3,), "maximum damage, and no DR", {"critical": "maximum", "critical_armor": "none"}),
    HALF_DR_AND_MAJOR,
    TO_THE_EYE,
    Critical((8,), "the target loses its next turn", results=(gain(Condition.LOSES_TURN),)),
    NOTHING_MORE,
    Critical((12, 13), "the target is deafened or scarred, as the GM rules"),
    Critical((14,), "the target drops a weapon", results=_DROPPED),
    Critical((15,), "maximum damage", {"critical": "maximum"}),
    Critical((16,), "double damage", {"critical": "double"}),
    Critical((17,), "half DR", _HALF_UP),
    Critical((18,), "triple damage", {"critical": "triple"}),
)
_MISSES = (
    BREAKS,
    HITS_SELF,
    HITS_SELF_FOR_HALF,
    OFF_BALANCE,
    Critical((8, 12), "{weapon} is unready", results=(SetWeapon(state=WeaponState.UNREADY),)),
    DROPPED,
    ARM_OUT,
    FALLS,
)
HITS_ON_ONESELF = (HITS_SELF, HITS_SELF_FOR_HALF)
_HEAD = (Role.SKULL, Role.EYE, Role.FACE)


def hit_result(target: Combatant, place: str | None, rolled: int) -> Critical:
    is_head = any(one.id == place and one.role in _HEAD for one in present_locations(target))
    row = _look_up(_ON_THE_HEAD if is_head else _ON_THE_BODY, rolled)
    return HALF_DR_AND_MAJOR if row is TO_THE_EYE and not _eyes(target) else row


def made_critical(hit: Hit, target: Combatant, row: Critical) -> Hit:
    if row is TO_THE_EYE and hit.location not in (eyes := _eyes(target)):
        return hit.but(location=eyes[0])
    changed = hit.but(**row.to_the_hit)
    # A flat amount is its own maximum.
    is_flat = hit.damage.is_flat
    return changed.but(critical="none") if is_flat and changed.critical == "maximum" else changed


def miss_result(who: Combatant, exchange: Exchange, rolled: int) -> Critical:
    weapon, row = exchange.fumbled, _look_up(_MISSES, rolled)
    if weapon is None:
        return LEFT_TO_THE_GM
    if exchange.stage == "breakage":
        return row if row is BREAKS else DROPPED
    if row is BREAKS and weapon.gun:
        return ROLL_FOR_BREAKAGE
    if row is FALLS and weapon.is_ranged:
        return OFF_BALANCE
    damage = damage_of(who, weapon)
    points_away = weapon.is_ranged or (damage and damage.type.is_pointed)
    return (
        ROLL_AGAIN if row in HITS_ON_ONESELF and points_away and exchange.stage == "miss" else row
    )


def results_for(who: Combatant, row: Critical, weapon: Attack | None = None) -> Sequence[Result]:
    """`weapon` is the one that a miss befalls."""
    if row is DROPS_ALL:
        whole = (w for w in held_weapons(who.sheet) if state_of(who, w) is not WeaponState.BROKEN)
        return [SetWeapon(state=WeaponState.DROPPED, weapon=one) for one in whole]
    if row is ARM_OUT:
        arms = (one for one in arm_of(who.sheet, "weapon") if one.role is Role.ARM)
        return [gain(Condition.PART_OUT, location=one.id, seconds=30 * MINUTE) for one in arms]
    own = weapon.weapon if weapon else None
    return [one.but(weapon=own) if isinstance(one, SetWeapon) else one for one in row.results]


def with_limb_out(who: Combatant, location: Location) -> Combatant:
    """What double shock does besides, where it wounds a limb or an extremity."""
    if not location.role.is_appendage:
        return who
    out = effect_of(Condition.PART_OUT).but(name=f"{location.name[:190]} out", location=location.id)
    return who.with_effect(out.but(seconds=max(2, 16 - who.sheet.ht)))


def _look_up(table: Sequence[Critical], rolled: int) -> Critical:
    return next(row for row in table if rolled in row.totals)


def _eyes(target: Combatant) -> list[str]:
    return [one.id for one in present_locations(target) if one.role is Role.EYE]
