"""Armor at a location: the conversion table, then divisor, edge, sum and Toughness."""

import pytest
from support import BOOK, HP, MAIL, calc, fighter, odds, pick, vest

OWN = {"dr": 12, "ep": 8}


def met(damage, *armor, rules=HP, toughness=0, **hit):
    result = calc(damage, rules, {"armor": armor, "toughness": toughness}, **hit)
    return pick(result, "dr", "ep")


def flexible(dr, **dr_vs):
    return {"dr": dr, "dr_vs": dr_vs, "flexible": True}


@pytest.mark.parametrize(
    ("piece", "kind", "dr", "ep"),
    [
        ({"dr": 10, "insert": True}, "cut", 10, 0),
        # Very flexible.
        (MAIL, "cr", 2, 5),
        (MAIL, "cut", 2, 5),
        (MAIL, "imp", 2, 3),
        (MAIL, "burn", 2, 5),
        (flexible(5, cr=3), "cut", 3, 7),
        (flexible(5, cr=3), "imp", 3, 4),
        (flexible(12, cr=4), "imp", 4, 7),
        (flexible(2, cut=3), "pi", 2, 4),
        (flexible(2, pi=8), "cut", 2, 9),
        (flexible(2, pi=8), "pi", 2, 9),
        (flexible(4, cr=2, burn=7), "burn", 7, 5),
        (flexible(4, cr=2, burn=7), "cor", 2, 5),
        # Semi-flexible.
        (flexible(2), "cut", 2, 2),
        (flexible(3), "cut", 2, 3),
        (flexible(6), "imp", 5, 6),
        (flexible(20), "cut", 15, 20),
        (flexible(2, imp=8), "imp", 6, 8),
        (flexible(4, cr=8), "cut", 3, 4),
        # Rigid.
        ({"dr": 1}, "cut", 1, 0),
        ({"dr": 2}, "cut", 2, 1),
        ({"dr": 3}, "cut", 2, 1),
        ({"dr": 4}, "cut", 3, 1),
        ({"dr": 30}, "imp", 24, 10),
        ({"dr": 30, "dr_vs": {"cr": 15}}, "cr", 12, 5),
        # Taken as written.
        (OWN, "cut", 12, 8),
        (MAIL | {"ep": 0}, "cut", 4, 0),
        (OWN | {"ep_vs": {"pi": "inf"}}, "pi+", 12, "inf"),
        (OWN | {"ep_vs": {"pi": "inf"}}, "imp", 12, 8),
        ({"dr": 5, "natural": True}, "cut", 5, 0),
    ],
)
def test_the_conversion_table(piece, kind, dr, ep):
    assert met(f"9 {kind}", piece) == (dr, ep)


def test_an_insert_takes_the_ep_from_very_flexible_armor_only():
    insert = {"dr": 10, "insert": True}
    assert met("9 cut", MAIL, insert) == (12, 0)
    assert met("9 cut", flexible(4), insert) == (13, 4)


def test_with_ep_off_a_piece_gives_its_book_dr():
    assert [met(f"9 {kind}", MAIL, OWN, rules=BOOK) for kind in ("cr", "cut")] == [(14, 0), (16, 0)]


@pytest.mark.parametrize(
    ("divisor", "by_level"),
    [
        ("∞", [0, 3, 30, 60, 100, 150, 300]),
        ("4", [75, 100, 150, 300, 300, 300, 300]),
        ("1", [300] * 7),
        ("0.5", [600] * 7),
    ],
)
def test_each_level_of_hardened_is_one_rung(divisor, by_level):
    pieces = [{"dr": 300, "ep": 300, "hardened": level} for level in range(7)]
    assert [met(f"9({divisor}) cut", one) for one in pieces] == [(dr, dr) for dr in by_level]


def test_an_edge_changes_only_ep():
    found = [met("9 cut", OWN, edge=edge) for edge in ("normal", "blunt", "sharp", "ignores_ep")]
    assert found == [(12, 8), (12, 16), (12, 4), (12, 0)]


def test_a_chink_halves_dr_ep_and_toughness():
    assert met("9 cut", OWN, chink=True) == (6, 4)
    assert met("9 cut", OWN, toughness=7, chink=True) == (6 + 3, 4 - 3)
    assert met("9(2) cut", OWN, toughness=7, chink=True) == (3 + 1, 2 - 1)
    assert met("9 cut", {"ep": "inf"}, chink=True) == (0, "inf")


def test_only_a_divisor_below_1_makes_dr_0_into_1():
    assert [met("9(0.5) cut"), met("9 cut"), met("9(2) cut")] == [(1, 0), (0, 0), (0, 0)]
    assert met("9(0.5) cut", {"dr": 1, "ep": 0}) == (2, 0)


@pytest.mark.parametrize(
    ("kind", "toughness", "dr", "ep", "injury"),
    [("cr", 7, 19, 1, 11), ("cr", 8, 20, 0, 10), ("cr", 9, 20, 0, 9), ("burn", 9, 12, 8, 18)],
)
def test_the_lesser_of_toughness_and_ep_joins_dr(kind, toughness, dr, ep, injury):
    result = calc(f"30 {kind}", HP, {"armor": [OWN], "toughness": toughness})
    assert pick(result, "dr", "ep", "injury") == (dr, ep, injury)


@pytest.mark.parametrize(
    ("facing", "front", "back"), [("all", 12, 12), ("front", 12, 0), ("back", 0, 12)]
)
def test_facing(facing, front, back):
    piece = OWN | {"facing": facing}
    assert (met("9 cr", piece)[0], met("9 cr", piece, from_behind=True)[0]) == (front, back)


def test_the_skulls_own_dr_has_no_ep():
    assert [met(f"9 {kind}", location="skull") for kind in ("cut", "tox")] == [(2, 0), (0, 0)]


def test_variable_dr_is_added_and_never_goes_below_0():
    piece = {"dr": 2, "ep": 0, "variable": "1d-4"}
    assert [met("9 cr", piece, armor_roll=roll)[0] for roll in (-3, -2, -1, 2)] == [0, 0, 1, 4]


def test_variable_pieces_roll_apart_and_once_for_a_whole_large_area():
    def chances(armor, location):
        found = odds("9 burn", BOOK, {"armor": armor}, location=location)["outcomes"]
        return {one["injury"]: one["p"] for one in found}

    coin = {"variable": "1d2"}
    assert chances([coin, coin | {"dr": 1}], "torso") == {4: "1/4", 5: "1/2", 6: "1/4"}
    assert chances([coin] * 3, "torso") == {3: "1/8", 4: "3/8", 5: "3/8", 6: "1/8"}
    skullcap = {"dr": 1, "locations": ["skull"]}
    assert chances([skullcap, {"variable": "1d3"}], "large_area") == dict.fromkeys((6, 7, 8), "1/3")


@pytest.mark.parametrize(
    ("torso", "all_over", "expected"),
    [
        ({"dr": 4, "ep": 6}, {"dr": 0, "ep": 0}, (2, 3)),
        ({"dr": 5, "ep": 7}, {"dr": 0, "ep": 0}, (3, 4)),
        ({"dr": 4, "ep": 5}, {"dr": 3, "ep": 2}, (5, 5)),
        ({"dr": 0, "ep": "inf"}, {"dr": 1, "ep": 0}, (1, "inf")),
    ],
)
def test_a_large_area_meets_the_means_rounded_up(torso, all_over, expected):
    armor = torso | {"locations": ["torso"]}, all_over
    assert met("9 cut", *armor, location="large_area") == met("9 cut ex", *armor) == expected


def test_toughness_joins_after_the_mean_and_a_named_location_has_none():
    torso = OWN | {"locations": ["torso"]}
    assert met("9 cut ex", torso, toughness=5) == (6 + 4, 0)
    assert met("9 cut ex", torso, location="torso") == (12, 8)


def test_the_gm_can_overrule_dr_and_ep():
    assert met("9 cut", OWN, overrule={"dr": 0}) == (0, 8)
    assert met("9 cut", OWN, overrule={"ep": 0}) == (12, 0)
    assert met("9 cut", OWN, overrule={"dr": 3, "ep": "inf"}) == (3, "inf")


@pytest.mark.parametrize(
    ("rules", "armor", "written"),
    [
        (HP, [], ("0 / 0", "")),
        (HP, [MAIL], ("2 / 5", "4")),
        (BOOK, [{"dr": 14}, vest(9)], ("23", "4d, 2d+2 soft")),
    ],
)
def test_how_armor_is_listed(rules, armor, written):
    assert fighter(rules, armor=armor).torso_armor() == written
