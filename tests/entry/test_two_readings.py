"""A line that can be read two ways asks which, and each choice reads only one way."""

import pytest
from support import Game

from tracker.entry.context import AmbiguousLineError
from tracker.entry.hits import read_hit
from tracker.errors import InputError

ATTACKS = [
    {"name": "Broadsword thrust", "damage": "thr+1 imp"},
    {"name": "Mace", "damage": "sw+3 cr"},
    {"name": "Fireball", "damage": "2d burn"},
    {"name": "Explosive Fireball", "damage": "3d burn ex"},
    {"name": "Laser", "damage": "5d(2) burn", "gun": True},
    {"name": "Halberd", "damage": "2d cut"},
    {"name": "Halberd", "damage": "1d imp"},
    {"name": "AK-47", "damage": "6d pi", "gun": True},
]


@pytest.fixture
def game():
    game = Game().add("Wizard", speed=9, attacks=ATTACKS).add("Hero", side="party")
    game.add("Rat").add("Troll").add("Max").add("Knight", armor=[{"dr": 14}]).add("Orc").add("Orc")
    game.turns()
    return game


def read(game, line, picked=("Hero",)):
    strike = read_hit(line, game.state, [game[name].id for name in picked], "id")
    return [
        (game.state.find(blow.target).name, str(blow.hit.damage), blow.hit.location, blow.hit.roll)
        for blow in strike.blows
    ]


def choices(game, line, picked=("Hero",)):
    with pytest.raises(AmbiguousLineError) as asked:
        read(game, line, picked)
    return [read(game, offered, picked) for offered in asked.value.choices.values()]


@pytest.mark.parametrize("line", ["ra 9c", "9c ra"])
def test_initials_that_begin_a_name(game, line):
    assert choices(game, line) == [
        [("Hero", "9 cut", "right_arm", None)],
        [("Rat", "9 cut", None, None)],
    ]


@pytest.mark.parametrize("line", ["troll 2 9c", "troll 2 9 cut", "tro 2 9c"])
def test_a_number_that_nobody_has(game, line):
    assert choices(game, line) == [
        [("Troll", "9 cut", None, None)],
        [("Troll", "2 cut", None, None), ("Troll", "9 cut", None, None)],
    ]


def test_a_number_written_unlike_the_damage_asks_however_large(game):
    assert len(choices(game, "troll 8 9c")) == 2
    assert len(read(game, "troll 8 9 cut")) == len(read(game, "troll 2c 9c")) == 2


def test_several_picked_rows(game):
    everyone, *each = choices(game, "9b", picked=("Hero", "Rat", "Troll"))
    assert everyone == [(name, "9 burn", None, None) for name in ("Hero", "Rat", "Troll")]
    assert each == [[blow] for blow in everyone]


def test_a_guns_number_is_from_before_or_after_the_armor(game):
    # DR 14 against divisor 2 is 2d, which leaves 3d of the 5d.
    readings = [[("Knight", "5d(2) burn", None, 9)], [("Knight", "9(2) burn", None, None)]]
    assert choices(game, "knight laser 9") == readings
    game.do(read_hit("troll laser", game.state, [], "shot"))
    assert choices(game, "knight 9") == readings
    assert read(game, "knight laser 19") == [("Knight", "19(2) burn", None, None)]
    assert read(game, "rat laser 9") == [("Rat", "9(2) burn", None, None)]


def test_attacks_of_one_name(game):
    assert choices(game, "rat halberd neck") == [
        [("Rat", "2d cut", "neck", None)],
        [("Rat", "1d imp", "neck", None)],
    ]


@pytest.mark.parametrize(
    ("line", "target", "damage"),
    [
        ("rat thrust", "Rat", "1d-1 imp"),
        ("rat sword", "Rat", "1d-1 imp"),
        ("rat thr cr", "Rat", "thr cr"),
        ("rat fireball", "Rat", "2d burn"),
        ("rat explosive fireball", "Rat", "3d burn ex"),
        ("rat halberd imp", "Rat", "1d imp"),
        ("rat ak-47", "Rat", "6d pi"),
        ("max 9c", "Max", "9 cut"),
        ("orc 2 9c", "Orc 2", "9 cut"),
        ("orc 2 cr", "Orc", "2 cr"),
    ],
)
def test_one_sensible_reading_asks_nothing(game, line, target, damage):
    assert [blow[:2] for blow in read(game, line)] == [(target, damage)]


def test_a_question_mark_on_a_name_is_a_random_location(game):
    assert read(game, "rat? 9c") == read(game, "rat ? 9c")
    assert read(game, "rat? 9c")[0][2] is not None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rat! 9c", "“rat!” is not a name"),
        ("rat swing", "needs a type"),
        ("rat mace laser", "two attacks"),
        ("rat 9(2)(3) cut", "two armor divisors"),
        ("orc 2", "now the damage"),
    ],
)
def test_what_is_not_understood_is_refused(game, line, cause):
    with pytest.raises(InputError, match=cause):
        read(game, line)
