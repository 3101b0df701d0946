"""While a roll is owed, numbers alone answer it, and are no hit."""

import pytest
from duel import Duel

from tracker.dice.parser import parse_dice
from tracker.dice.rolling import Roller
from tracker.entry.commands import read_line
from tracker.entry.context import Context
from tracker.entry.roll_answers import read_result
from tracker.errors import InputError


def read_with_orc_picked(duel, line):
    return read_line(line, Context(duel.timeline, (duel["Orc"]["id"],), "id"))


@pytest.fixture
def owing():
    return Duel().play("/check orc dx; /check ann dx")


def test_a_whole_attack_is_played_by_totals():
    # 2d+1 showing 4 and 5 is 10, and cutting makes it 15.
    duel = Duel().play("/a orc axe; 4 5 3; 12 dodge retreat; 4 5")
    assert "12 vs 11" in duel.log
    assert duel.injuries() == {"torso": 15}


def test_a_total_answers_the_first_roll_only(owing):
    first, second = owing.state.rolls
    (answer,) = owing.read("11").answers
    assert (answer.roll, answer.result) == (first.id, 11)
    assert owing.play("11").state.rolls == (second,)


@pytest.mark.parametrize("line", ["2", "19", "4 5", "4 5 7", "8 7 10", "-4", "10 parry"])
def test_what_the_dice_cannot_give_is_refused_with_the_cause(owing, line):
    with pytest.raises(InputError, match="is on 3d, which gives 3 to 18"):
        read_with_orc_picked(owing, line)


@pytest.mark.parametrize("line", ["4 5 3", "4,5,3", "4, 5, 3.", "dodge 9"])
def test_with_no_roll_owed_three_dice_or_a_defense_are_refused(line):
    with pytest.raises(InputError, match="No roll is owed"):
        read_with_orc_picked(Duel(), line)


@pytest.mark.parametrize(
    ("line", "hits"), [("12", 1), ("3d", 1), ("4+5+3", 1), ("4 5", 2), ("8 7 10", 3)]
)
def test_with_no_roll_owed_other_numbers_hit_the_picked_row(line, hits):
    duel = Duel()
    strike = read_with_orc_picked(duel, line)
    assert (strike.subject, len(strike.blows)) == (duel["Orc"]["id"], hits)


@pytest.mark.parametrize("line", ["9 la", "2d+1", "=9", "x3"])
def test_a_hit_needs_a_name_or_a_type_while_a_roll_is_owed(owing, line):
    assert read_with_orc_picked(Duel(), line).blows
    with pytest.raises(InputError, match="needs a name or a damage type"):
        read_with_orc_picked(owing, line)


@pytest.mark.parametrize("line", ["orc 11", "11c", "4 5 3 pi", "picked 11", "axe 11"])
def test_a_name_or_a_type_makes_it_a_hit(owing, line):
    assert read_with_orc_picked(owing, line).subject == owing["Orc"]["id"]


def test_a_name_wins_over_a_defense(owing):
    assert owing.add("Dodge").read("dodge 9").subject == owing["Dodge"]["id"]


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("2d+1", "4 5", 10),
        ("3d-1", "4,5,3", 11),
        ("2d", "4+5", 9),
        ("2dx3", "4 5", 27),
        ("(d6+d8-1)x2+1", "8 2", 19),
        ("1d+2", "4", 4),
    ],
)
def test_the_faces_of_other_dice_take_their_adds(dice, typed, total):
    assert read_result(typed, Roller(), parse_dice(dice)) == total


@pytest.mark.parametrize(
    ("dice", "typed"), [("2d+2", "4+2"), ("2d", "4 5 3"), ("d6+d8", "7 8"), ("1dx2+1d", "1 2")]
)
def test_faces_that_are_impossible_or_ambiguous_are_refused(dice, typed):
    with pytest.raises(InputError, match="Type a total"):
        read_result(typed, Roller(), parse_dice(dice))
