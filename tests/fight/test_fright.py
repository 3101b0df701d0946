"""Fright Checks. Each expected number is worked by hand from the rule."""

import pytest
from support import Game

from tracker.errors import InputError
from tracker.fight.contests import Attempt, CallForRolls
from tracker.fight.passing_time import PassTime
from tracker.model.conditions import Condition
from tracker.storage import encounter_file


def scare(modifier=0, injury="hit_points", **sheet):
    game = Game(injury=injury).add("Bob", side="party", **sheet)
    game.turns()
    attempt = Attempt(combatant=game["Bob"].id, score="Fright Check", modifier=modifier)
    game.do(CallForRolls(attempts=[attempt]))
    return game


def result(total, **sheet):
    """A roll of 11 fails by 1 at Will 10, and by 1 more for each −1."""
    rolled = min(18, total - 1)
    game = scare(rolled + 1 - total, **sheet)
    game.answer("Bob", "fright", 11)
    game.fight = encounter_file.decode(encounter_file.encode(game.fight))
    game.answer("Bob", "fright_result", rolled)
    return game


@pytest.mark.parametrize(
    ("traits", "target"),
    [([], 10), (["combat_reflexes"], 12), (["combat_paralysis"], 8), (["fearfulness"], 9)],
)
def test_the_check_counts_traits(traits, target):
    assert scare(traits=traits).owed("Bob") == [("fright", target)]


@pytest.mark.parametrize("sheet", [{"traits": ["unfazeable"]}, {"iq": 0}])
def test_some_make_none(sheet):
    with pytest.raises(InputError, match="makes no Fright Checks"):
        scare(**sheet)


def test_the_rule_of_14_holds_for_a_modifier_given_with_the_answer():
    game = scare(will=13)
    game.answer("Bob", "fright", 14, modifier=5)
    assert [roll.kind for roll in game.state.rolls] == ["fright_result"]


def test_stun_is_counted_in_turns_and_ends_on_will_before_the_cap():
    game = scare(2, will=12, traits=["combat_reflexes"])
    assert game.owed("Bob") == [("fright", 13)]
    game.answer("Bob", "fright", 15)
    game.answer("Bob", "fright_result", 9)  # 11, which is 2d turns
    turns = game["Bob"].effect_of(Condition.STUNNED).cycle.seconds_to_next
    assert 2 <= turns <= 12
    game.turns(turns - 1)
    assert game.owed("Bob") == []
    game.turns(3)
    assert game.owed("Bob") == [("stun_recovery", 16)]
    game.answer("Bob", "stun_recovery", 16)
    assert not game["Bob"].is_(Condition.STUNNED)


@pytest.mark.parametrize(
    ("totals", "conditions"),
    [
        ((4, 7, 9, 10, 11, 14, 16), {"stunned"}),
        ((12,), {"retching"}),
        ((17, 18, 19, 20, 26, 27, 28, 30, 38), {"unconscious"}),
        ((21, 33), {"dazed"}),
        ((31,), {"seizure"}),
        ((13, 22, 25, 34, 37), set()),
    ],
)
def test_each_total(totals, conditions):
    assert [result(total)["Bob"].conditions for total in totals] == [conditions] * len(totals)


def test_the_mildest_stun_ends_with_no_roll():
    game = result(4)
    game.turns()
    assert (game["Bob"].conditions, game.owed("Bob")) == (set(), [])


def test_retching_lasts_by_ht_and_costs_1_fp_at_the_end():
    game = result(12, ht=11)
    game.do(PassTime(seconds=60))
    assert (game.state.seconds_pending, game.owed("Bob")) == (60 - 14, [("resist", 11)])
    game.answer("Bob", "resist", 11)
    assert (game["Bob"].conditions, game["Bob"].fp) == (set(), 10)


def test_direct_injury_passes_armor_under_both_systems():
    armor = [{"dr": 9}]
    assert result(19, armor=armor)["Bob"].wound("torso").injury == 1
    assert result(19, armor=armor, injury="conditional").severity("Bob") == -6


@pytest.mark.parametrize(("total", "is_out"), [(20, False), (28, True)])
def test_a_faint_ends_on_ht_but_a_coma_waits_for_the_gm(total, is_out):
    game = result(total)
    game.do(PassTime(seconds=86_400, roll_for_party=True))
    assert game["Bob"].is_(Condition.UNCONSCIOUS) == is_out
