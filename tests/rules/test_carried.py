"""What `calc` and `odds` make of multipliers, tags and all that a hit carries."""

import pytest
from support import BOOK, HP, MAIL, calc, odds, pick

PLATE = {"hp": 40, "armor": [{"dr": 4}]}


def carried(*args, **hit):
    return [part["result"] for part in calc(*args, **hit)["carried"]]


@pytest.mark.parametrize(("roll", "basic"), [(2, 3), (7, 10), (8, 12)])
def test_a_multiplier_rounds_the_total_down(roll, basic):
    assert pick(calc("2dx1.5 cr", roll=roll), "to_roll", "basic") == ("2d", basic)


def test_a_multiplier_that_is_not_whole_is_never_armor_dice():
    result = calc("2dx1.5 pi", BOOK, PLATE, gun=True, roll=7)
    assert pick(result, "to_roll", "dr", "injury") == ("2d", 4, 6)


def test_the_average_is_that_of_the_multiplied_dice():
    assert calc("1dx1.5 cr", {"damage_dice": "average"})["basic"] == 5


def test_the_odds_take_in_a_multiplier():
    found = odds("1dx1.5 burn", BOOK)["outcomes"]
    assert found == [{"injury": injury, "p": "1/6"} for injury in (1, 3, 4, 6, 7, 9)]


@pytest.mark.parametrize("rules", [{}, HP, BOOK])
def test_no_wounding_still_knocks_back(rules):
    result = calc("16 cr nw", rules, {"armor": [{"dr": 20, "flexible": True}]})
    assert (result["knockback"], result["severity"], result["injury"] or 0) == (2, None, 0)


@pytest.mark.parametrize(("text", "trauma"), [("10 cr", 2), ("10 cr nbt", 0)])
def test_no_blunt_trauma(text, trauma):
    assert calc(text, BOOK, {"armor": [{"dr": 10, "flexible": True}]})["trauma"] == trauma


@pytest.mark.parametrize("tag", ["sur", "rad", "ex/2", "ex*"])
def test_tags_are_shown_in_the_working(tag):
    assert f"12 burn {tag}" in calc(f"12 burn {tag}")["steps"][0]


@pytest.mark.parametrize(
    ("text", "injury"),
    [
        ("5 cr + 3 tox", 3),
        ("4 cr + 3 tox", None),
        ("5 cr + 6 burn", 6),
        ("4 cr + 6 burn", 2),
        ("5 cr linked 6 burn", 2),
        ("4 cr linked 6 tox", 2),
        ("5 cr + 3(0.5) burn", 3),
        ("5 cr inc", 0),
    ],
)
def test_only_a_follow_up_goes_in_by_a_breach(text, injury):
    (result,) = carried(text, BOOK, PLATE)
    assert (result and result["injury"]) == injury


@pytest.mark.parametrize("injury", ["conditional", "hit_points"])
@pytest.mark.parametrize(("basic", "arrives"), [(7, False), (8, True)])
def test_a_bruise_through_mail_delivers_no_venom(injury, basic, arrives):
    """The mail has DR 2 and EP 5 against a cut."""
    result = calc(f"{basic} cut + 3 tox", {"injury": injury}, {"armor": [MAIL]})
    assert (result["blunt"], result["carried"][0]["arrives"]) == (5, arrives)


@pytest.mark.parametrize(("link", "basic", "yards"), [("+", 16, 0), ("linked", 8, 1)])
def test_a_follow_up_is_not_halved_and_knocks_nobody_back(link, basic, yards):
    (result,) = carried(f"4 pi {link} 16 cr", BOOK, {"hp": 40}, half_damage=True)
    assert pick(result, "basic", "knockback") == (basic, yards)


def test_a_critical_hit_is_the_carriers_alone():
    result = calc("4 cr linked 6 burn", BOOK, PLATE, critical="double")
    assert (result["basic"], result["carried"][0]["result"]["basic"]) == (8, 6)


def test_a_follow_up_strikes_the_same_location():
    assert carried("3 cr + 2 burn", BOOK, {"hp": 40}, location="skull")[0]["injury"] == 8


@pytest.mark.parametrize(
    ("yards", "arrives", "lands"), [(0, True, True), (10, True, False), (11, False, False)]
)
def test_fragments_reach_five_yards_a_die(yards, arrives, lands):
    (part,) = calc("1 cr ex [2d]", distance=yards)["carried"]
    assert (part["damage"], part["arrives"], bool(part["result"])) == ("2d cut", arrives, lands)


def test_fragments_have_no_divisor():
    field = {"hp": 99, "armor": [{"dr": 20, "force_field": True}]}
    assert carried("1(10) cr ex [2d(2) cut]", BOOK, field)[0]["through"] == 0


def test_calc_describes_a_poison():
    (part,) = calc("1 imp + 1d tox resist-2 6 cycles every 10 s")["carried"]
    fields = ("kind", "damage", "resist", "cycles", "seconds_apart", "result")
    assert pick(part, *fields) == ("follow_up", "1d tox", -2, 6, 10, None)
