"""What a `critical` roll comes to."""

from enum import StrEnum, auto

from tracker.model.body import Role
from tracker.model.combatant import Combatant
from tracker.model.hit import Hit
from tracker.model.roll import CriticalRoll
from tracker.rules.anatomy import present_locations
from tracker.rules.armament import damage_of


class CriticalResult(StrEnum):
    NOTHING_MORE = auto()
    DOUBLE = auto()
    TRIPLE = auto()
    MAXIMUM = auto()
    MAXIMUM_WITHOUT_DR = auto()
    HALF_DR = auto()
    HALF_DR_UP = auto()
    HALF_DR_UP_AND_MAJOR = auto()
    MAJOR = auto()
    DOUBLE_SHOCK = auto()
    TO_THE_EYE = auto()
    DROPS_ALL = auto()
    DROPS_A_WEAPON = auto()
    LOSES_TURN = auto()
    DEAFENED_OR_SCARRED = auto()
    # A miss.
    BREAKS = auto()
    DROPPED = auto()
    UNREADY = auto()
    HITS_SELF = auto()
    HITS_SELF_FOR_HALF = auto()
    OFF_BALANCE = auto()
    ARM_OUT = auto()
    FALLS = auto()
    LEFT_TO_THE_GM = auto()
    ROLL_AGAIN = auto()
    ROLL_FOR_BREAKAGE = auto()


_Results = dict[CriticalResult, tuple[int, ...]]
_ON_THE_BODY: _Results = {
    CriticalResult.TRIPLE: (3, 18),
    CriticalResult.HALF_DR: (4, 17),
    CriticalResult.DOUBLE: (5, 16),
    CriticalResult.MAXIMUM: (6, 15),
    CriticalResult.MAJOR: (7, 13, 14),
    CriticalResult.DOUBLE_SHOCK: (8,),
    CriticalResult.NOTHING_MORE: (9, 10, 11),
    CriticalResult.DROPS_ALL: (12,),
}
_ON_THE_HEAD: _Results = {
    CriticalResult.MAXIMUM_WITHOUT_DR: (3,),
    CriticalResult.HALF_DR_UP_AND_MAJOR: (4, 5),
    CriticalResult.TO_THE_EYE: (6, 7),
    CriticalResult.LOSES_TURN: (8,),
    CriticalResult.NOTHING_MORE: (9, 10, 11),
    CriticalResult.DEAFENED_OR_SCARRED: (12, 13),
    CriticalResult.DROPS_A_WEAPON: (14,),
    CriticalResult.MAXIMUM: (15,),
    CriticalResult.DOUBLE: (16,),
    CriticalResult.HALF_DR_UP: (17,),
    CriticalResult.TRIPLE: (18,),
}
_MISSES: _Results = {
    CriticalResult.BREAKS: (3, 4, 17, 18),
    CriticalResult.HITS_SELF: (5,),
    CriticalResult.HITS_SELF_FOR_HALF: (6,),
    CriticalResult.OFF_BALANCE: (7, 13),
    CriticalResult.UNREADY: (8, 12),
    CriticalResult.DROPPED: (9, 10, 11, 14),
    CriticalResult.ARM_OUT: (15,),
    CriticalResult.FALLS: (16,),
}
_CHANGES: dict[CriticalResult, dict[str, object]] = {
    CriticalResult.DOUBLE: {"critical": "double"},
    CriticalResult.TRIPLE: {"critical": "triple"},
    CriticalResult.MAXIMUM: {"critical": "maximum"},
    CriticalResult.MAXIMUM_WITHOUT_DR: {"critical": "maximum", "critical_armor": "none"},
    CriticalResult.HALF_DR: {"critical_armor": "half"},
    CriticalResult.HALF_DR_UP: {"critical_armor": "half_up"},
    CriticalResult.HALF_DR_UP_AND_MAJOR: {"critical_armor": "half_up", "stuns_as_major": True},
    CriticalResult.MAJOR: {"stuns_as_major": True},
    CriticalResult.DOUBLE_SHOCK: {"doubles_shock": True},
}
HITS_ON_ONESELF = (CriticalResult.HITS_SELF, CriticalResult.HITS_SELF_FOR_HALF)
_HEAD = (Role.SKULL, Role.EYE, Role.FACE)


def hit_result(target: Combatant, place: str | None, rolled: int) -> CriticalResult:
    is_head = any(one.id == place and one.role in _HEAD for one in present_locations(target))
    result = _look_up(_ON_THE_HEAD if is_head else _ON_THE_BODY, rolled)
    if result is CriticalResult.TO_THE_EYE and not _eyes(target):
        return CriticalResult.HALF_DR_UP_AND_MAJOR
    return result


def made_critical(hit: Hit, target: Combatant, result: CriticalResult) -> Hit:
    if result is CriticalResult.TO_THE_EYE and hit.location not in (eyes := _eyes(target)):
        return hit.but(location=eyes[0])
    changed = hit.but(**_CHANGES.get(result, {}))
    # A flat amount is its own maximum.
    is_flat = hit.damage.is_flat
    return changed.but(critical="none") if is_flat and changed.critical == "maximum" else changed


def miss_result(who: Combatant, roll: CriticalRoll, rolled: int) -> CriticalResult:
    weapon, result = roll.weapon, _look_up(_MISSES, rolled)
    if weapon is None:
        return CriticalResult.LEFT_TO_THE_GM
    if roll.stage == "breakage":
        return result if result is CriticalResult.BREAKS else CriticalResult.DROPPED
    if result is CriticalResult.BREAKS and weapon.gun:
        return CriticalResult.ROLL_FOR_BREAKAGE
    if result is CriticalResult.FALLS and weapon.is_ranged:
        return CriticalResult.OFF_BALANCE
    damage = damage_of(who, weapon)
    points_away = weapon.is_ranged or (damage and damage.type.is_pointed)
    if result in HITS_ON_ONESELF and points_away and roll.stage == "miss":
        return CriticalResult.ROLL_AGAIN
    return result


def _look_up(results: _Results, rolled: int) -> CriticalResult:
    return next(result for result, totals in results.items() if rolled in totals)


def _eyes(target: Combatant) -> list[str]:
    return [one.id for one in present_locations(target) if one.role is Role.EYE]
