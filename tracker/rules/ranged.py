"""What distance and rapid fire do to a shot."""

from bisect import bisect
from fractions import Fraction
from itertools import count

from tracker.model.attack import Attack
from tracker.model.exchange import AttackOptions

_RANGE_STEPS = (2, 3, 5, 7, 10, 15)
_RAPID_FIRE_STEPS = (5, 9, 13, 17, 25, 50)


def range_penalty(yards: float) -> int:
    each = len(_RANGE_STEPS)
    return -next(n for n in count() if yards <= _RANGE_STEPS[n % each] * 10 ** (n // each))


def rapid_fire_bonus(projectiles: int) -> int:
    doublings = max(0, (projectiles // _RAPID_FIRE_STEPS[-1]).bit_length() - 1)
    return bisect(_RAPID_FIRE_STEPS, projectiles) + doublings


def is_beyond(yards: float | None, limit: Fraction | None) -> bool:
    return yards is not None and limit is not None and Fraction(str(yards)) > limit


def is_half_damage(attack: Attack, options: AttackOptions, st: int) -> bool:
    half = attack.half_damage_range(st)
    return bool(half) and options.yards is not None and Fraction(str(options.yards)) >= (half or 0)


def is_close_load(attack: Attack, options: AttackOptions, st: int) -> bool:
    """Whether the pellets have yet to spread."""
    half = attack.half_damage_range(st)
    if attack.pellets == 1 or half is None or options.yards is None:
        return False
    return Fraction(str(options.yards)) < half / 10


def projectiles(attack: Attack, options: AttackOptions, st: int) -> int:
    return options.shots * (1 if is_close_load(attack, options, st) else attack.pellets)


def hits_at_margin(attack: Attack, options: AttackOptions, st: int, margin: int) -> int:
    are_pellets = attack.pellets > 1 and not is_close_load(attack, options, st)
    recoil = 1 if are_pellets else attack.recoil or 1
    return min(1 + int(margin // recoil), projectiles(attack, options, st))
