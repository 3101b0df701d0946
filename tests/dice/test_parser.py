import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dice.distribution import ways
from tracker.dice.parser import parse_damage, parse_dice
from tracker.dice.rolling import Roller, how_to_roll
from tracker.errors import DamageTextError


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2D6 + 1 Cutting", "2d+1 cut"),
        ("6d×3+18 cr", "6dx3+18 cr"),
        ("6d*2 pi", "6dx2 pi"),
        ("1d−2 imp", "1d-2 imp"),
        ("3d (0,5) pi-", "3d(0.5) pi-"),
        ("4d(inf) burn", "4d(∞) burn"),
        ("4d(∞) burn tbb", "4d(∞) burn tbb"),
        ("6dx10000 tox", "6dx10000 tox"),
        ("6dx10,000 tox", "6dx10000 tox"),
        ("(d6+d8-1)x2+1 cut", "(d6+d8-1)x2+1 cut"),
        ("2d+1x3 cr", "(2d+1)x3 cr"),
        ("9cut", "9 cut"),
        ("d cr", "1d cr"),
        ("\u00a02 d6\tlarge  piercing ", "2d pi+"),
        ("8d cr, dkb ex.", "8d cr ex dkb"),
        ("2d imp (1/3)", "2d(1/3) imp"),
        ("sw+2 cut", "2d+2 cut"),
        ("thr-1 cr", "1d-1 cr"),
    ],
)
def test_reads_what_people_type(typed, meant):
    assert str(parse_damage(typed, st=14)) == meant


@pytest.mark.parametrize(
    ("typed", "position", "cause"),
    [
        ("", 0, "Expected a number"),
        ("2d+ cut", 4, "Expected a number"),
        ("2d", 2, "type is missing"),
        ("2d cut zap", 7, "“zap” is not a damage type"),
        ("2d cut imp", 7, "two damage types"),
        ("2d(2)(3) cut", 5, "two armor divisors"),
        ("2d(0) cut", 3, "armor divisor is from"),
        ("2d(1/0) cut", 3, "armor divisor is from"),
        ("2d(2 cut", 5, "closing bracket"),
        ("6.5 cr", 1, "whole number"),
        ("6dx0 cr", 2, "multiplier"),
        ("2d-1d cr", 2, "subtracted"),
        ("3-5 cr", 0, "below 0"),
        ("2d cut+1", 3, "not a damage type"),
        ("1001d cr", 0, "from 1 to 1,000"),
        ("600d+600d cr", 0, "more than 1,000 dice"),
        ("1d1001 cr", 0, "sides"),
        ("(" * 9 + "1d" + ")" * 9 + " cr", 8, "nested"),
        ("1" + " " * 200, 200, "longer than 200"),
        ("sw cut", 0, "needs an attacker"),
    ],
)
def test_refuses_with_the_position_and_the_cause(typed, position, cause):
    with pytest.raises(DamageTextError, match=cause) as refusal:
        parse_damage(typed)
    assert refusal.value.position == position


PIECES = [*"0123456789d+-x*×() ,./∞−½²٣İ", "sw", "thr", "inf", " cut", " pi++", " ex", "99999999"]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p) + " cr")))
def test_any_text_parses_or_is_refused_cleanly(text):
    try:
        damage = parse_damage(text, st=12)
    except DamageTextError as error:
        position = error.position
    else:
        position = 0
        assert parse_damage(str(damage)) == damage
    assert 0 <= position <= len(text)


def test_a_cup_rolls_every_total_and_repeats_itself():
    dice = parse_dice("(d2+d3-1)x2+1")
    totals = [Roller("roller").roll(dice, str(purpose)) for purpose in range(200)]
    assert set(totals) == {3, 5, 7, 9}
    assert totals == [Roller("roller").roll(dice, str(purpose)) for purpose in range(200)]


def test_the_distribution_matches_counting_every_roll():
    faces = itertools.product(range(1, 5), range(1, 5), range(1, 7), range(1, 4))
    counted = Counter((a + b + c - 1) * 3 + d + 2 for a, b, c, d in faces)
    assert ways(parse_dice("(2d4+d6-1)x3+d3+2")) == counted


def test_only_odd_dice_get_a_hint():
    assert "d10" in how_to_roll(parse_dice("d5+d6-1"))
    assert how_to_roll(parse_dice("d6+d8-1")) == ""
