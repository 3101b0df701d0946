import pytest
from support import BOOK, HP, MAIL, calc, vest

from tracker.errors import InputError


def met(damage, *armor, rules=HP, toughness=0, **hit):
    result = calc(damage, rules, {"armor": armor, "toughness": toughness}, **hit)
    return result["dr"], result["ep"]


def shot(damage, *armor, rules=None, **hit):
    return calc(damage, HP | (rules or {}), {"armor": armor, "hp": 100}, gun=True, **hit)


def test_each_kind_of_piece_converts():
    assert met("1 cut", {"dr": 2, "flexible": True}) == (2, 2)  # 1.5 rounds up
    assert met("1 cut", {"dr": 5}) == (4, 2)
    assert met("1 burn", MAIL) == (2, 5)
    assert met("1 burn", MAIL | {"dr_vs": {"cr": 2, "burn": 6}}) == (6, 5)
    assert met("1 cut", {"dr": 5, "natural": True}) == (5, 0)


def test_pi_stands_for_every_size_without_its_own_entry():
    piece = {"dr": 1, "dr_vs": {"pi": 8, "pi-": 9}, "ep": 1, "ep_vs": {"pi": "inf"}}
    assert met("1 pi++", piece) == (8, "inf")
    assert met("1 pi-", piece) == (9, "inf")
    assert met("1 imp", piece) == (1, 1)


def test_pieces_are_summed_before_rounding():
    assert met("9(2) cut", {"dr": 3, "ep": 1}, {"dr": 3, "ep": 1}) == (3, 1)


@pytest.mark.parametrize(
    ("divisor", "hardened", "dr"),
    [("inf", 0, 0), ("inf", 1, 3), (4, 1, 100), (10, 3, 150), (2, 6, 300), (0.5, 2, 600)],
)
def test_hardened_steps_the_divisor_down(divisor, hardened, dr):
    assert met(f"9({divisor}) cut", {"dr": 300, "hardened": hardened}, rules=BOOK)[0] == dr


def test_an_infinite_divisor_defeats_infinite_ep():
    assert met("9(inf) cut", {"ep": "inf"}) == (0, 0)


def test_a_chink_and_a_sharp_edge_both_halve():
    assert met("9 cut", {"dr": 8, "ep": 8}, chink=True, edge="sharp") == (4, 2)


def test_toughness_ignores_hardening_and_fire():
    piece = {"dr": 0, "ep": 9, "hardened": 1}
    assert met("9(2) cut", piece, toughness=4) == (2, 7)
    assert met("9 burn", piece, toughness=4) == (0, 9)


def test_the_skull_is_no_help_against_poison():
    assert met("1 cr", location="skull") == (2, 0)
    assert met("1 tox", location="skull") == (0, 0)


def test_facing_and_pieces_taken_off():
    armor = {"dr": 1, "facing": "front"}, {"dr": 2, "facing": "back"}, {"dr": 4, "worn": False}
    assert met("1 cr", *armor, rules=BOOK)[0] == 1
    assert met("1 cr", *armor, rules=BOOK, from_behind=True)[0] == 2


def test_variable_armor_is_rolled_or_taken_from_the_table():
    piece = {"dr": 2, "variable": "1d"}
    assert {met("9 cr", piece, rules=BOOK)[0] for _ in range(80)} == set(range(3, 9))
    assert met("9 cr", piece, rules=BOOK, armor_roll=5)[0] == 7


def test_a_large_area_meets_the_mean_with_the_weakest_place():
    breastplate = {"dr": 7, "ep": 3, "locations": ["torso"]}
    assert met("9 burn", breastplate, location="large_area") == (4, 2)
    # The eye cannot be rolled, so leaving it bare costs nothing.
    assert met("9 burn ex", {"dr": 6, "ep": 0}) == (6, 0)


def test_a_blast_at_a_distance_loses_its_divisor():
    assert met("30(2) cr ex", {"dr": 8}, rules=BOOK)[0] == 4
    assert met("30(2) cr ex", {"dr": 8}, rules=BOOK, distance=1)[0] == 8


def test_standard_blunt_trauma():
    armor = {"armor": [vest(20), {"dr": 4}]}
    assert calc("24 cr", BOOK, armor)["trauma"] == 4
    assert calc("24 pi", BOOK, armor)["trauma"] == 2
    assert calc("25 pi", BOOK, armor)["trauma"] == 0
    assert calc("24 burn", BOOK, armor)["trauma"] == 0
    assert calc("20 cr", BOOK, {"armor": [{"dr": 20}]})["trauma"] == 0


def test_knockback():
    assert calc("17 cr")["knockback"] == 2
    assert calc("17 cr dkb")["knockback"] == 4
    assert calc("17 cr nkb")["knockback"] == 0
    assert calc("17 cut")["knockback"] == 0
    assert calc("17 cut", target={"armor": [{"ep": "inf"}]})["knockback"] == 2
    assert calc("17 cr", target={"st": 0, "hp": 6})["knockback"] == 4


@pytest.mark.parametrize(
    ("damage", "armor", "to_roll"),
    [
        ("6dx2 pi", [{"dr": 35}], "2d"),
        ("2d+11 pi", [{"dr": 7}], "3d"),  # +7 is 2d, then +4 is 1d
        ("3d pi", [{"dr": 5}], "3d-5"),
        ("5d(2) pi", [{"dr": 28}], "1d"),
        ("7d pi", [{"dr": 14}, vest(7)], "3d-2"),
        ("2d(0.5) pi", [], "2d-1"),
        ("2d+9 pi", [], "2d+9"),
        ("3d pi", [{"dr": 14}], None),
        ("2d pi", [vest(3)], "2d"),
        ("5d pi ex", [{"dr": 14}], "5d"),
        ("5d8 pi", [{"dr": 14}], "5d8"),
    ],
)
def test_what_armor_dice_leave_to_roll(damage, armor, to_roll):
    assert shot(damage, *armor)["to_roll"] == to_roll


def test_a_hard_tie_leaves_the_difference_of_the_adds():
    assert shot("2d+3 pi", {"dr": 8})["injury"] == 2
    assert shot("2d+3 pi", {"dr": 8}, rules={"dice_ties": "roll"})["to_roll"] == "1d-2"
    assert shot("2d+1 pi", {"dr": 8}, rules={"dice_ties": "roll"})["to_roll"] is None


def test_a_tie_roll_is_never_converted_or_averaged():
    for dice in ("2d", "average"):
        rules = {"dice_ties": "roll", "damage_dice": dice}
        assert shot("2d+3 pi", {"dr": 8}, rules=rules)["to_roll"] == "1d-2"


def test_half_damage_doubles_armor_and_halves_what_is_left():
    result = shot("6d pi", {"dr": 7}, half_damage=True, roll=9)
    assert (result["to_roll"], result["injury"]) == ("2d", 4)


def test_only_a_pieces_own_ep_is_behind_armor_dice():
    assert shot("5d pi", {"dr": 14}, roll=6)["blunt"] == 0
    assert shot("5d pi", {"dr": 14, "ep": 4}, roll=6)["blunt"] == 4


def test_split_damage():
    rules = {"guns": "split", "damage_dice": "2d"}
    assert shot("4d+1 pi", rules=rules)["to_roll"] == "1d+12"
    assert shot("2d+2 pi", rules=rules)["to_roll"] == "d8+d10-1"


def test_a_roll_that_the_dice_cannot_give_is_refused():
    with pytest.raises(InputError, match="1d gives 1 to 6, so the roll cannot be 17"):
        shot("5d pi", {"dr": 14}, roll=17)
