"""Damage and dice: strength, minimums, range, and the other ways to roll."""

from itertools import pairwise

import pytest
from support import HP, calc, pick

from tracker.errors import InputError

# fmt: off
BY_STRENGTH = [
    (27, "3d-1", "5d+1"), (29, "3d", "5d+2"), (31, "3d+1", "6d-1"), (33, "3d+2", "6d"),
    (35, "4d-1", "6d+1"), (37, "4d", "6d+2"), (39, "4d+1", "7d-1"), (45, "5d", "7d+1"),
    (50, "5d+2", "8d-1"), (55, "6d", "8d+1"), (60, "7d-1", "9d"), (65, "7d+1", "9d+2"),
    (70, "8d", "10d"), (75, "8d+2", "10d+2"), (80, "9d", "11d"), (85, "9d+2", "11d+2"),
    (90, "10d", "12d"), (95, "10d+2", "12d+2"), (100, "11d", "13d"), (110, "12d", "14d"),
    (120, "13d", "15d"),
]
# fmt: on


@pytest.mark.parametrize(("row", "next_row"), list(pairwise(BY_STRENGTH)))
def test_a_row_of_strength_holds_until_the_next(row, next_row):
    for st in (row[0], next_row[0] - 1):
        dice = [calc(f"{blow} cr", attacker_st=st)["to_roll"] for blow in ("thr", "sw")]
        assert dice == list(row[1:])


def test_rolled_damage_is_at_least_0_for_crushing_and_1_for_the_rest():
    kinds = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")
    assert [calc(f"1d-4 {kind}", roll=-3)["basic"] for kind in kinds] == [0] + [1] * 10
    assert [calc("1d-4 cut", roll=total)["basic"] for total in (0, 1, 2)] == [1, 1, 2]
    assert calc("0 cut")["basic"] == 0


def test_a_roll_may_be_any_total_that_the_dice_can_give():
    assert [calc("2d cr", roll=total)["basic"] for total in (2, 12)] == [2, 12]
    for total in (1, 13):
        with pytest.raises(InputError, match=f"^2d gives 2 to 12, so the roll cannot be {total}$"):
            calc("2d cr", roll=total)


@pytest.mark.parametrize(
    ("damage", "hit", "basic"),
    [
        ("9 cut", {"half_damage": True}, 4),
        ("10 cut", {"half_damage": True}, 5),
        ("1d-4 cut", {"half_damage": True, "roll": -3}, 0),
        ("18 cr ex", {"distance": 0.9}, 18),
        ("18 cr ex", {"distance": 1}, 6),
        ("17 cr ex", {"distance": 1}, 5),
        ("18 cr ex", {"distance": 1.5}, 4),
        ("18 cr ex", {"distance": 2, "half_damage": True}, 1),
        ("18 cr", {"distance": 2}, 18),
        ("5 cr", {"critical": "double"}, 10),
        ("5 cr", {"critical": "triple"}, 15),
        ("2d+1 cr", {"critical": "maximum"}, 13),
    ],
)
def test_range_distance_and_critical_hits(damage, hit, basic):
    assert calc(damage, **hit)["basic"] == basic


def test_maximum_damage_needs_dice():
    with pytest.raises(InputError, match=r"^Maximum damage needs the attack's dice, not a number$"):
        calc("5 cr", critical="maximum")


def test_only_an_explosion_a_yard_or_more_away_loses_its_divisor():
    def dr(damage, yards):
        return calc(damage, HP, {"armor": [{"dr": 8, "ep": 0}]}, distance=yards)["dr"]

    assert [dr("9(2) cr ex", 0.9), dr("9(2) cr ex", 1), dr("9(2) cr", 1)] == [4, 8, 4]


@pytest.mark.parametrize(
    ("damage", "converted"),
    [
        ("1d-7", "2d2-4"),
        ("1d+17", "(2d6-1)x3"),  # the last row
        ("1d+18", "(d6+d8-1)x3"),  # past it, so by its mean of 21.5
        ("1dx2", "d6+d8-1"),
        ("1dx3", "d8+d10"),
        ("6d-3", "(2d8-1)x2+1"),  # 18: 17.5 and 18.5 tie, and the earlier wins
        ("7d-6", "(2d6-1)x3"),  # 18.5
        ("6d-2", "(2d6-1)x3+1"),  # 19
        ("8d-1", "(d8+d10-1)x3"),  # 27 is three nines
        ("7d+3", "(d6+d8-1)x4-1"),  # 27.5 is more
    ],
)
def test_the_edges_of_the_2d_table(damage, converted):
    assert calc(f"{damage} cr", {"damage_dice": "2d"})["to_roll"] == converted


@pytest.mark.parametrize(
    ("damage", "basic"), [("2d cr", 7), ("3d cr", 10), ("1d-5 cr", 0), ("1d-5 cut", 1), ("9 cr", 9)]
)
def test_average_damage_rolls_nothing(damage, basic):
    assert pick(calc(damage, {"damage_dice": "average"}), "to_roll", "basic") == (None, basic)
