"""The odds as the window groups them, and the hits that it takes to cripple."""

from fractions import Fraction

import pytest
from records import BY_HP, ann
from support import HP, hits_needed, odds, odds_bands

from tracker.errors import InputError
from tracker.model.hit import Hit
from tracker.rules.odds import mean_injury, odds_of

TROLL = {"traits": ["independent_body_parts"]}


@pytest.mark.parametrize(
    ("damage", "rules", "target", "location", "bands"),
    [
        (
            "1d-1 cr",
            {},
            {},
            "torso",
            [
                ("No wound", None, "1/6"),
                ("Scratch", -6, "1/6"),
                ("Minor Wound", -3, "1/3"),
                ("Major Wound", -2, "1/3"),
            ],
        ),
        (
            "1d-1 cr",
            HP,
            {},
            "torso",
            [
                ("No injury", None, "1/6"),
                ("1 HP", -6, "1/6"),
                ("2–3 HP", -3, "1/3"),
                ("4–5 HP", -2, "1/3"),
            ],
        ),
        (
            "1dx2 cr",
            {},
            {},
            "left_arm",
            [("Minor Wound", -4, "1/6"), ("Part crippled", 0, "1/2"), ("Part destroyed", 1, "1/3")],
        ),
        (
            "1d cut",
            HP,
            TROLL,
            "left_arm",
            [("1 HP", -6, "1/6"), ("3 HP", -3, "1/6"), ("4 HP", -2, "1/6"), ("Severed", 0, "1/2")],
        ),
        (
            "1d fat",
            {},
            {"armor": [{"dr": 2}]},
            "torso",
            [("No effect", None, "1/3"), ("1–4 FP", -6, "2/3")],
        ),
    ],
)
def test_the_bands(damage, rules, target, location, bands):
    assert odds_bands(damage, rules, target, location=location) == bands


def test_the_severity_die_is_a_third_each_way_unless_it_is_given():
    def chances(**hit):
        found = odds("9 burn", {"severity_die": True}, **hit)["outcomes"]
        return {one["severity"]: one["p"] for one in found}

    assert chances() == {-1: "1/3", 0: "1/3", 1: "1/3"}
    assert chances(severity_roll=6) == {1: "1"}


def test_the_chance_of_a_breach():
    target = {"armor": [{"dr": 2, "ep": 2}]}
    assert [odds(f"{one} cut", HP, target)["breach"] for one in (4, "1d", 5)] == ["0", "1/3", "1"]


def test_uneven_armor_dice_weigh_the_odds():
    found = odds("1d2+4 burn", HP, {"armor": [{"variable": "2d2"}]})["outcomes"]
    assert {one["injury"]: one["p"] for one in found} == {1: "1/8", 2: "3/8", 3: "3/8", 4: "1/8"}


def test_the_severity_die_and_armor_dice_count_toward_the_limit():
    with pytest.raises(InputError, match="more than 10,000 totals"):
        odds("100d cr", {"severity_die": True}, {"armor": [{"variable": "2d"}]})


def test_hits_to_cripple_an_eye_and_with_the_severity_die():
    assert hits_needed("1 tox", location="eye") == 1
    assert hits_needed("7 tox", {"severity_die": True, "accumulation": "off"}) == 3
    # Reeling at once; then 81 rolls in 216 fail against HT 10 + 1.
    assert hits_needed("7 tox") == 1 + Fraction(216, 81)
    # Half of the hits do nothing, so it takes twice as many.
    assert hits_needed("(1d2-1)x7 cr") == 2 * (1 + Fraction(216, 81))


@pytest.mark.parametrize(
    ("target", "location", "injuries"),
    [
        ({}, "torso", (1, 3, 4, 6, 7, 9)),
        ({}, "left_arm", (1, 3, 4, 6, 6, 6)),
        (TROLL | {"hp": 20}, "left_arm", (1, 3, 4, 6, 7, 9)),
    ],
)
def test_the_average_injury_of_a_die_of_cutting(target, location, injuries):
    found = odds_of(ann(**target), Hit(damage="1d cut", location=location), BY_HP)
    assert mean_injury(found) == Fraction(sum(injuries), 6)
