"""Guns: counting dice, split damage, and each row of armor as dice."""

import pytest
from support import BOOK, HP, calc, pick, vest

from tracker.errors import InputError

STOPPED = 0


def shot(damage, *armor, rules=None, **hit):
    return calc(damage, HP | (rules or {}), {"hp": 100, "armor": armor}, gun=True, **hit)


def left(damage, *armor, rules=None, **hit):
    """The dice that are left to roll, or else the flat amount."""
    result = shot(damage, *armor, rules=rules, **hit)
    return result["to_roll"] or result["basic"]


def plate(dr):
    return {"dr": dr}


@pytest.mark.parametrize(
    ("dice", "armor", "expected"),
    [
        ("2d+2", plate(1), "2d+1"),
        ("1d", plate(6), "1d-6"),
        ("5d+1", plate(7), "3d+1"),
        ("5d", plate(10), "3d-3"),
        ("5d", plate(11), "2d-1"),
        ("8d", plate(25), "1d-1"),
        ("21d", plate(70), "1d"),
        ("1d+3", plate(7), STOPPED),
        ("2d", vest(3), "2d"),
        ("2d", vest(4), "2d-1"),
        ("2d", vest(6), "2d-1"),
        ("1d", vest(3), "1d"),
        ("1d", vest(4), STOPPED),
        ("2d-1", vest(5), "2d-2"),
        ("2d-1", vest(6), STOPPED),
        ("3d", vest(7), "3d-2"),
        ("5d+1", vest(15), "5d-3"),
        ("4d", vest(13), "4d-3"),
        ("4d-1", vest(13), STOPPED),
        ("1d+3", vest(7), STOPPED),
    ],
)
def test_what_armor_leaves_of_the_dice(dice, armor, expected):
    assert left(f"{dice} pi", armor) == expected


@pytest.mark.parametrize(
    ("dice", "armor", "for_the_armor", "rolled"),
    [
        ("2d+3", plate(8), 2, "1d-2"),
        ("2d+2", plate(8), 1, "1d-3"),
        ("2d+1", plate(8), STOPPED, STOPPED),
        ("2d", plate(8), STOPPED, "1d-5"),
        ("2d+2", vest(8), STOPPED, "1d-3"),
        ("2d+1", vest(8), STOPPED, STOPPED),
        ("2d", vest(8), STOPPED, "1d-5"),
    ],
)
def test_ties(dice, armor, for_the_armor, rolled):
    rules = [{"dice_ties": rule} for rule in ("armor", "roll", "backface")]
    assert [left(f"{dice} pi", armor, rules=one) for one in rules] == [
        for_the_armor,
        rolled,
        rolled,
    ]


@pytest.mark.parametrize(
    ("rule", "armor", "roll", "expected"),
    [
        ("roll", plate(8), -1, (0, 0, False)),
        ("roll", plate(8), 0, (0, 0, True)),
        ("roll", plate(8), 1, (0, 1, True)),
        ("roll", vest(8), 2, (0, 2, True)),
        ("backface", plate(8), 2, (0, 2, True)),
        ("backface", vest(8), 0, (0, 0, False)),
        ("backface", vest(8), 2, (2, 0, False)),
        ("roll", plate(9), None, (0, 0, False)),
        ("roll", plate(6), 0, (0, 0, False)),
    ],
)
def test_only_a_tie_roll_of_0_breaches_without_harm(rule, armor, roll, expected):
    result = shot("2d+2 pi", armor, rules={"dice_ties": rule}, roll=roll)
    assert pick(result, "blunt", "through", "breached") == expected


def test_hard_armor_comes_first_and_each_kind_is_summed_then_rounded_down():
    assert left("5d pi", vest(7), plate(7)) == "3d-2"
    assert left("4d pi", vest(7), plate(7)) == STOPPED
    assert left("1d pi", vest(1), plate(7)) == STOPPED
    assert left("5d(2) pi", plate(7), plate(8), vest(7), vest(8)) == "3d-2"
    assert left("5d pi", plate(14), chink=True) == "3d"


def test_against_a_divisor_below_1_bare_skin_is_hard_dr_1():
    assert [left("2d(0.5) pi"), left("2d(0.5) pi", vest(1)), left("2d pi")] == ["2d-1", "2d", "2d"]


def test_past_half_damage_range_both_kinds_count_double():
    assert left("5d pi", plate(7), half_damage=True) == "1d"
    assert left("5d pi", vest(7), half_damage=True) == "5d-4"
    assert shot("5d pi", plate(7), half_damage=True, roll=5)["basic"] == 2


def test_adds_become_dice_only_against_armor():
    counted = {"3": "1d+2", "4": "2d-1", "6": "2d+1", "7": "3d-1", "11": "4d-1", "14": "5d-1"}
    assert {add: left(f"1d+{add} pi", plate(1)) for add in counted} == counted
    assert [left("6dx2 pi", plate(1)), left("2d-4 pi", plate(1))] == ["12d-1", "2d-5"]
    assert left("1d+7 pi") == "1d+7"


def test_a_critical_hit_multiplies_the_dice_before_armor_and_not_again():
    result = shot("2d pi", plate(7), critical="triple", roll=10)
    assert pick(result, "to_roll", "basic") == ("4d", 10)


def test_a_gun_counts_up_to_a_million_dice():
    split = {"guns": "split", "damage_dice": "average"}
    assert left("100dx10000 pi", rules=split) == 3_500_000
    with pytest.raises(InputError, match="counts up to 1,000,000 dice"):
        left("100dx10000+4 pi", rules=split)


@pytest.mark.parametrize(
    ("damage", "rules", "hit"),
    [
        ("5d pi", {}, {"gun": False}),
        ("5d pi", {"guns": "rolled"}, {}),
        ("5d pi", {}, {"location": "large_area"}),
        ("5d pi ex", {}, {"location": "torso"}),
        ("5d8 pi", {}, {}),
        ("2d+3 pi", {"guns": "split"}, {}),
    ],
)
def test_what_is_rolled_as_it_was_given(damage, rules, hit):
    result = calc(damage, BOOK | rules, {"armor": [plate(7)]}, **{"gun": True} | hit)
    assert pick(result, "to_roll", "dr") == (damage.split()[0], 7)


def test_split_damage_from_3_dice_up():
    split = {"3d": "1d+7", "4d-1": "1d+10", "6d": "1d+18", "2d+4": "1d+7", "2dx2": "1d+11"}
    for house_dice in ("standard", "2d"):
        rules = {"guns": "split", "damage_dice": house_dice}
        assert {dice: left(f"{dice} pi", rules=rules) for dice in split} == split


def test_the_house_dice_apply_to_what_is_left():
    assert left("4d pi", plate(7), rules={"damage_dice": "2d"}) == "d6+d8-1"
    assert left("4d pi", plate(7), rules={"damage_dice": "average"}) == 7
    assert left("2d pi", rules={"damage_dice": "2d", "guns": "split"}) == "d6+d8-1"


def test_behind_the_dice_are_only_toughness_and_ep_of_a_pieces_own():
    def behind(damage, rules, **hit):
        target = {"hp": 100, "toughness": 5, "armor": [{"dr": 7, "ep": 8}, plate(3)]}
        result = calc(damage, rules | {"impact_trauma": True}, target, gun=True, roll=12, **hit)
        return pick(result, "dr", "ep", "trauma", "knockback")

    assert behind("6d cr", HP) == (5, 3, 0, 0)
    assert behind("6d cr", BOOK) == (0, 0, 0, 0)
    assert behind("6d cr", HP, overrule={"dr": 7, "ep": 1}) == (5, 1, 0, 0)


def test_an_overruled_dr_is_soft_only_where_all_the_armor_is():
    armors = [vest(20)], [vest(20), plate(1)], []
    assert [left("5d pi", *armor, overrule={"dr": 7}) for armor in armors] == ["5d-2", "3d", "3d"]


def test_maximum_damage_is_a_number_and_so_meets_dr():
    assert pick(shot("3d pi", plate(10), critical="maximum"), "basic", "dr") == (18, 8)
