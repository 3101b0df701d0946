"""What armor blunts and lets through, trauma, and knockback."""

import pytest
from support import BOOK, HP, calc, pick

ARMORED = {"armor": [{"dr": 2, "ep": 5}]}
SOFT = {"dr": 30, "flexible": True}


@pytest.mark.parametrize(
    ("rule", "damage", "blunt", "through"),
    [
        ("full", "2 cut", 0, 0),
        ("full", "3 cut", 1, 0),
        ("full", "7 cut", 5, 0),
        ("full", "8 cut", 5, 1),
        ("simplified", "7 cut", 5, 0),
        ("simplified", "8 cut", 0, 6),
        ("off", "3 cut", 0, 1),
    ],
)
def test_blunt_and_through(rule, damage, blunt, through):
    result = calc(damage, {"edge_protection": rule}, ARMORED)
    assert pick(result, "blunt", "through", "breached") == (blunt, through, through > 0)


def test_ep_blunts_only_edged_damage():
    kinds = ("cut", "imp", "pi-", "pi", "pi+", "pi++", "cr", "burn", "cor", "tox", "fat")
    assert [calc(f"7 {kind}", HP, ARMORED)["blunt"] for kind in kinds] == [5] * 6 + [0] * 5


def test_impact_trauma_is_a_fifth_of_what_dr_absorbed():
    rules, target = HP | {"impact_trauma": True}, {"armor": [{"dr": 14, "ep": 0}]}
    hits = ("4 cr", "5 cr", "9 cut", "10 cut", "30 cr", "10 burn")
    assert [calc(damage, rules, target)["trauma"] for damage in hits] == [0, 1, 1, 2, 2, 0]
    assert calc("10 cr", HP, target)["trauma"] == 0


@pytest.mark.parametrize(
    ("armor", "trauma"),
    [
        ([SOFT], {"4 cr": 0, "5 cr": 1, "30 cr": 6, "31 cr": 0, "30 burn": 0}),
        ([SOFT], {"9 cut": 0, "10 cut": 1, "19 pi": 1, "20 imp": 2}),
        ([SOFT, {"dr": 6}], {"1 cr": 0, "10 cr": 0, "11 cr": 1, "15 cut": 0, "16 cut": 1}),
        ([{"dr": 30}], {"30 cr": 0}),
        ([SOFT, {"dr": 12, "locations": ["torso"]}], {"16 cr ex": 0, "17 cr ex": 1}),
    ],
)
def test_trauma_through_flexible_armor_with_ep_off(armor, trauma):
    for damage, points in trauma.items():
        result = calc(damage, BOOK, {"armor": armor})
        assert pick(result, "trauma", "injury") == (points, points + result["through"]), damage


def test_toughness_does_not_stop_trauma():
    assert calc("10 cr", BOOK, {"armor": [SOFT], "toughness": 3})["injury"] == 2


@pytest.mark.parametrize(
    ("target", "yards"),
    [
        ({}, {"7 cr": 0, "8 cr": 1, "15 cr": 1, "16 cr": 2, "15 cr dkb": 2, "16 cr nkb": 0}),
        ({"armor": [{"dr": 8, "ep": 0}]}, {"8 cr": 1, "8 cut": 1, "9 cut": 0, "8 imp": 0}),
        ({"st": 4}, {"6 cr": 3}),
        ({"st": 3}, {"6 cr": 6}),
        ({"st": 1}, {"6 cr": 6}),
        ({"st": 0, "hp": 20}, {"17 cr": 0, "18 cr": 1}),
    ],
)
def test_yards_of_knockback(target, yards):
    assert {damage: calc(damage, HP, target)["knockback"] for damage in yards} == yards
