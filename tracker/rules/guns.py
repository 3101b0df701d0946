"""Armor as Dice: taking armor off a gun's dice before they are rolled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tracker.dice.amounts import MAX_DICE_TO_ROLL
from tracker.dice.expression import Dice
from tracker.errors import InputError
from tracker.model.switches import Switches
from tracker.rules.armor import Layer, Threat
from tracker.rules.working import WorkingLine

PIPS_PER_DIE = Fraction(7, 2)
LEAST_DR_AS_DICE = 7


@dataclass(frozen=True)
class Shot:
    """What is left of a gun's dice; None once it is stopped."""

    dice: Dice | None
    tie_roll: bool = False
    backface: bool = False
    steps: tuple[WorkingLine, ...] = ()

    def leaving(self, dice: Dice | None, label: str) -> "Shot":
        if dice is not None and dice.is_flat and dice.add <= 0:
            dice = None
        step = WorkingLine(label, "stopped" if dice is None else f"leaves {dice}")
        return replace(self, dice=dice, steps=(*self.steps, step))


def counted_out(dice: Dice) -> Dice:
    """Multiply out, and turn each +7 into 2d and then +4 into 1d."""
    number, add = dice.total_dice, dice.total_add
    if add > 0:
        sevens, add = divmod(add, 7)
        fours, add = divmod(add, 4)
        number += 2 * sevens + fours
    if number > MAX_DICE_TO_ROLL:
        raise InputError(
            f"A gun counts up to {MAX_DICE_TO_ROLL:,} dice; give this one as a non-gun"
        )
    return Dice.of(number, add)


def split(dice: Dice) -> Dice:
    return Dice.of(1, math.ceil((dice.total_dice - 1) * PIPS_PER_DIE) + dice.add)


def dr_as_dice(dr: int) -> Dice:
    number = math.floor(dr / PIPS_PER_DIE) if dr >= LEAST_DR_AS_DICE else 0
    return Dice.of(number, math.ceil(dr - number * PIPS_PER_DIE))


def hard_and_soft(layers: Sequence[Layer], threat: Threat) -> tuple[int, int]:
    hard = int(sum(layer.dr for layer in layers if not layer.piece.ballistic))
    soft = int(sum(layer.dr for layer in layers if layer.piece.ballistic))
    return (1 if hard == soft == 0 and threat.divisor < 1 else hard), soft


def armor_as_dice(layers: Sequence[Layer], threat: Threat) -> str:
    """For example "4d, 2d+2 soft"; empty where there is no armor."""
    hard, soft = hard_and_soft(layers, threat)
    return ", ".join(f"{dr_as_dice(dr)}{kind}" for dr, kind in ((hard, ""), (soft, " soft")) if dr)


def shoot(dice: Dice, hard: int, soft: int, rules: Switches) -> Shot:
    shot = Shot(dice)
    for dr, is_soft in ((hard, False), (soft, True)):
        if dr and shot.dice is not None:
            shot = _against(shot, shot.dice, dr, is_soft, rules)
    return shot


def _against(shot: Shot, attack: Dice, dr: int, is_soft: bool, rules: Switches) -> Shot:
    armor = dr_as_dice(dr)
    size = f"DR {dr}" if armor.is_flat else f"{armor} (DR {dr})"
    label = f"{attack} against {size} of {'soft' if is_soft else 'hard'} armor"
    spare_dice, spare_add = attack.total_dice - armor.total_dice, attack.add - armor.add
    if spare_dice < 0:
        return shot.leaving(None, label)
    if spare_dice == 0 and not armor.is_flat:
        if rules.dice_ties == "armor":
            left = None if is_soft else Dice(add=spare_add)
            return shot.leaving(left, f"{label}, a tie for the armor")
        left = Dice.of(1, spare_add - 4) if spare_add else None
        backface = is_soft and rules.dice_ties == "backface"
        return replace(shot.leaving(left, f"{label}, a tie"), tie_roll=True, backface=backface)
    if not is_soft:
        return shot.leaving(Dice.of(spare_dice, spare_add), label)
    slowed_by = int(dr >= 4) if armor.is_flat else armor.total_dice
    return shot.leaving(attack.plus(Dice(add=-slowed_by)) if attack.mean > dr else None, label)
