import itertools
import json
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import HP, MAIL, calc, command, hits_needed, odds, owed, request, switches, vest

from tracker.describe import wound_card
from tracker.dice.distribution import ways
from tracker.dice.expression import Dice
from tracker.dice.parser import parse_dice
from tracker.errors import InputError
from tracker.rules import checks

KNIGHT = {"hp": 14, "ht": 13, "st": 14}


def every_roll(dice):
    faces = [
        [face * times for face in range(1, pool.sides + 1)]
        for pool, times in dice.weighted_pools
        for _ in range(pool.number)
    ]
    return Counter(sum(roll) + dice.total_add for roll in itertools.product(*faces))


@given(st.integers(1, 5), st.integers(1, 7))
def test_a_pool_matches_counting_every_roll(number, sides):
    dice = Dice.of(number, sides=sides)
    assert ways(dice) == every_roll(dice)


@settings(max_examples=60)
@given(
    switches,
    st.sampled_from(["1d-2 cr", "2d+1 cut", "3d(2) pi", "(d4+d6-1)x2 imp", "7 burn", "2dx2 pi-"]),
    st.sampled_from([[], [MAIL], [vest(7)], [{"dr": 5, "variable": "1d3"}]]),
    st.sampled_from(["torso", "skull", "left_arm", "large_area"]),
    st.booleans(),
)
def test_the_odds_equal_trying_every_roll(rules, damage, armor, location, gun):
    measure = "severity" if rules.injury == "conditional" else "injury"
    fixed, expected = {"target": {"armor": armor}, "location": location, "gun": gun}, Counter()
    for armor_roll, face in itertools.product(
        (1, 2, 3), range(1, 7) if rules.severity_die else [1]
    ):
        table = fixed | {"armor_roll": armor_roll, "severity_roll": face}
        totals = every_roll(parse_dice(calc(damage, rules, **table)["to_roll"] or "0"))
        for total, count in totals.items():
            expected[calc(damage, rules, roll=total, **table)[measure]] += Fraction(
                count, totals.total()
            )
    found = odds(damage, rules, **fixed)["outcomes"]
    assert {one[measure]: Fraction(one["p"]) for one in found} == {
        value: share / expected.total() for value, share in expected.items()
    }


def test_two_like_pieces_of_variable_armor_roll_apart():
    target = {"armor": [{"variable": "1d2"}] * 2}
    found = odds("5 burn", HP, target)["outcomes"]
    assert [(one["injury"], one["p"]) for one in found] == [(1, "1/4"), (2, "1/2"), (3, "1/4")]


@pytest.mark.parametrize(("damage", "failures"), [("10 burn", 20), ("1 imp", 4)])
def test_a_reeling_knight_fails_accumulation_as_often_as_the_article_says(damage, failures):
    kind, target = owed(calc(damage, target=KNIGHT | {"wounds": {"torso": -1}}))[0]
    assert (kind, 1 - checks.chance(target)) == ("accumulation", Fraction(failures, 216))


def test_hits_to_cripple():
    assert hits_needed("10 burn", target=KNIGHT) == 1 + Fraction(216, 20)
    assert hits_needed("1 imp", target=KNIGHT) == 1 + 5 * Fraction(216, 4)
    assert hits_needed("13 burn", target=KNIGHT) == 1
    # An arm goes at −2. Against HT 10 + 3, 35 rolls in 216 fail.
    assert hits_needed("3 burn", location="left_arm") == 1 + Fraction(216, 35)
    # With nothing accumulating, only an 11 or 12 on 2d−2 will do.
    assert hits_needed("2d-2 burn", {"accumulation": "off"}) == 12
    assert (
        hits_needed("9 cut", target={"traits": ["independent_body_parts"]}, location="left_arm")
        == 1
    )


@pytest.mark.parametrize(
    ("damage", "rules", "target", "location"),
    [
        ("1 cr", {}, {}, "torso"),
        ("8 cr", {"accumulation": "off"}, {}, "torso"),
        ("1d cr", {}, {"armor": [{"dr": 9}]}, "torso"),
        ("9 cr", {}, {"traits": ["diffuse"]}, "left_arm"),
    ],
)
def test_what_never_cripples(damage, rules, target, location):
    assert hits_needed(damage, rules, target, location=location) is None


def test_huge_guns_have_exact_odds_up_to_a_limit():
    found = odds("6dx100 pi", HP, {"hp": 5000}, gun=True, location="torso")["outcomes"]
    assert len(found) == 31
    with pytest.raises(InputError, match="too many for exact odds"):
        odds("6dx10000 pi", target={"armor": [{"dr": 7}]}, gun=True)


@pytest.mark.subprocess
def test_the_odds_command():
    reply = json.loads(command("odds", stdin=b'{"hit": {"damage": "1d-1 cr"}}').stdout)
    assert [(one["severity"], one["p"]) for one in reply["outcomes"]] == [
        (None, "1/6"),
        (-6, "1/6"),
        (-4, "1/6"),
        (-3, "1/6"),
        (-2, "1/3"),
    ]
    assert reply["breach"] == "5/6"


def test_the_knights_wound_card_has_the_articles_rows():
    asked = request("1 cr", target=KNIGHT)
    damage = [row.cells[1] for row in wound_card.wound_table(asked.victim(), asked.rules)[1:]]
    assert damage[:10] == [
        "1",
        "by steps only",
        "2",
        "3",
        "4–6",
        "7–8",
        "9–12",
        "13–18",
        "19–24",
        "25–36",
    ]
    heading, *rows = (row.cells for row in wound_card.location_table(asked.victim(), asked.rules))
    card = {row[0]: dict(zip(heading, row, strict=True)) for row in rows}
    assert [card[place]["imp"] for place in ("Torso", "Vitals", "Left arm")] == ["+2", "+3", "0"]
    assert card["Skull"]["tox"] == "0\n(0)"
    assert (card["Skull"]["DR / EP"], card["Left arm"]["Crippled at\nseverity"]) == ("2 / 0", "−2")
