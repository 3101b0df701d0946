"""Postures, maneuvers, stun and fatigue, in defenses and Move."""

import pytest
from support import HP, fighter, pick

from tracker.errors import InputError

BOTH = pytest.mark.parametrize("rules", [{}, HP])


def knight(rules=None, **fields):
    return fighter(rules, **{"dodge": 9, "parry": 11, "block": 10, "move": 9} | fields)


@pytest.mark.parametrize(
    ("posture", "attack", "defense", "move"),
    [
        ("standing", None, 0, 9),
        ("crouching", "−2", 0, 6),
        ("kneeling", "−2", -2, 3),
        ("sitting", "−2", -2, 0),
        ("crawling", "−4", -3, 3),
        ("prone", "−4", -3, 1),
    ],
)
def test_the_posture_table(posture, attack, defense, move):
    hero = knight().set(posture=posture)
    assert hero.defenses() == (9 + defense, 11 + defense, 10 + defense)
    assert pick(hero, "move", "penalty") == (move, 0)
    said = [f"{posture.title()}: attacks are at a further {attack}"] if attack else []
    assert hero.reasons("penalty") == said


def test_a_posture_rounds_move_down_but_leaves_a_yard_to_any_who_can_move():
    assert [knight(move=move).set(posture="kneeling")["move"] for move in (0, 2, 5, 6)] == [
        0,
        1,
        1,
        2,
    ]


@pytest.mark.parametrize(
    ("what", "defenses"),
    [
        ("attack", (None, None, None)),
        ("dodge", (11, 11, 10)),
        ("parry", (9, 13, 10)),
        ("block", (9, 11, 12)),
    ],
)
def test_all_out_maneuvers_last_until_the_next_turn(what, defenses):
    hero = knight()
    hero.game.add("Slow", speed=1)
    assert hero.turns().all_out(what).turns().defenses() == defenses
    assert hero.turns().defenses() == (9, 11, 10)


def test_a_retreat_stun_and_combat_reflexes():
    assert knight().set(gain=["retreating"]).defenses() == (12, 12, 11)
    assert knight(traits=["combat_reflexes"]).defenses() == (10, 12, 11)
    stunned = knight().set(gain=["stunned"])
    assert (stunned.defenses(), stunned["move"]) == ((5, 7, 6), 0)


def test_reeling_halves_only_dodge_and_before_the_posture():
    hero = knight(traits=["combat_reflexes"]).suffer(-1).set(posture="kneeling")
    assert hero.defenses() == (5 - 2, 12 - 2, 11 - 2)


@pytest.mark.parametrize("condition", ["unconscious", "dead", "fled"])
def test_those_who_are_out_have_no_figures(condition):
    hero = knight().set(gain=[condition])
    assert pick(hero, "dodge", "move", "penalty") == (None, None, None)
    for figure in ("parry", "move", "penalty"):
        assert hero.reasons(figure) == [condition.title()]


@pytest.mark.parametrize(
    ("body", "location", "falls"),
    [
        ("humanoid", "left_leg", True),
        ("humanoid", "right_foot", True),
        ("humanoid", "left_arm", False),
        ("quadruped", "left_foreleg", False),
    ],
)
def test_a_crippled_leg_or_foot_of_two_is_a_fall(body, location, falls):
    hero = fighter(body=body).suffer(-3, location)
    assert hero["posture"] == "standing"
    assert hero.suffer(-2, location)["posture"] == ("prone" if falls else "standing")
    if falls:
        with pytest.raises(InputError, match="cannot stand"):
            hero.set(posture="standing")


@pytest.mark.parametrize(
    ("fp", "left", "halved"),
    [(12, 4, False), (12, 3, True), (10, 4, False), (10, 3, True), (1, 0, True), (0, 0, False)],
)
def test_below_a_third_of_fp_move_dodge_and_st_are_halved(fp, left, halved):
    hero = knight(fp=fp, st=11).set(fp_change=left - fp)
    expected = ((5, 11, 10), 5, 6) if halved else ((9, 11, 10), 9, 11)
    assert (hero.defenses(), hero["move"], hero.strength()) == expected


def test_the_tired_and_reeling_are_halved_twice():
    assert pick(knight().suffer(-1).set(fp_change=-7), "dodge", "move") == (3, 3)


@BOTH
def test_a_will_roll_each_turn_from_0_fp_down(rules):
    hero = fighter(rules, will=13).set(fp_change=-9)
    assert hero.turns().owed == []
    assert hero.set(fp_change=-1).turns().owed == [("exhaustion", 13)]
    assert hero.answer("exhaustion", 13)["move"] == 3
    assert not hero.turns().answer("exhaustion", 14)["move"]


@pytest.mark.parametrize(("rules", "hp"), [({}, [None] * 4), (HP, [30, 29, 21, 20])])
def test_fp_below_0_cost_hp_and_at_minus_fp_consciousness(rules, hp):
    hero = fighter(rules, hp=30)
    found = [pick(hero.set(fp_change=-by), "current_hp", "conditions") for by in (10, 1, 8, 1)]
    assert found == list(zip(hp, [[], [], [], ["too_tired_to_act", "unconscious"]], strict=True))


@BOTH
def test_fp_return_at_1_per_ten_minutes_of_rest(rules):
    hero = fighter(rules).set(fp_change=-3).wait(600)
    assert [hero.rest(seconds)["current_fp"] for seconds in (599, 1, 6000)] == [7, 8, 10]
