"""Weapons and hands: least ST, what is held, and what a critical miss does to it."""

import pytest
from duel import AXE, BOW, ROUND, SWORD, Duel

from tracker.text import MINUTE

HATCHET = {"name": "Hatchet", "damage": "1d cut", "parry": "8"}
SPEARS = [
    {"name": "Spear (Thrust)", "damage": "1d+2 imp", "parry": "11"},
    {"name": "Spear (Thrown)", "damage": "1d+2 imp", "thrown": True, "range": "10/15"},
]
MISS = "/roll ann attack fail"


def fumbled(weapon, total):
    return Duel(weapon).play(f"/a orc; /roll ann attack 18; /roll ann critical {total}")


def with_a_crippled(arm, *arms):
    return Duel(*arms, ann={"hp": 12}).play(f"ann 7 tox {arm}; /roll all pass; {ROUND}; {ROUND}")


@pytest.mark.parametrize(("st", "skill"), [(9, 11), (11, 13), (12, 14), (13, 14)])
def test_each_point_short_of_the_least_st_costs_1_skill(st, skill):
    assert Duel(AXE | {"strength": "12"}, ann={"st": st}).play("/a orc").target() == skill


def test_a_skill_that_already_counts_st_loses_only_what_an_effect_takes():
    duel = Duel(AXE | {"strength": "12", "skill_counts_st": True}, ann={"st": 10})
    assert duel.play("/a orc").target() == 14
    assert duel.play(f"{MISS}; /effect ann Weak st-4; {ROUND}; /a orc").target() == 10


@pytest.mark.parametrize(("traits", "skill"), [([], 8), (["Weapon Master"], 11)])
def test_the_second_rapid_strike_keeps_its_penalty_without_the_word(traits, skill):
    duel = Duel(AXE, ann={"other_traits": traits})
    assert duel.play("/a orc axe rapid").target() == skill
    assert duel.play(f"{MISS}; /a orc axe").target() == skill
    assert duel.play(f"{MISS}; {ROUND}; /a orc axe").target() == 14


@pytest.mark.parametrize(
    ("fields", "states"),
    [
        ({"damage": "sw+1 cut"}, {"sting": "dropped"}),
        ({"damage": "1d imp", "skill_name": "Shortsword"}, {"sting": "dropped"}),
        ({"damage": "1d imp"}, {}),
    ],
)
def test_a_critical_miss_drops_a_sword_named_sting_but_not_a_wasps(fields, states):
    assert fumbled({"name": "Sting", **fields}, 10).state.combatants[0].weapon_states == states


@pytest.mark.parametrize(
    "weapon",
    [
        AXE | {"strength": "10†"},
        AXE | {"strength": "10‡"},
        AXE | {"skill_name": "Two-Handed Axe/Mace"},
        AXE | {"skill_name": "Polearm"},
        AXE | {"skill_name": "Staff"},
        BOW | {"skill_name": "Bow"},
        BOW | {"skill_name": "Crossbow"},
    ],
)
def test_what_takes_two_hands_is_refused_with_the_left_arm_crippled(weapon):
    line = "/a orc @2" if "range" in weapon else "/a orc"
    with_a_crippled("left arm", weapon).refuses(line, "it needs both arms")


def test_what_takes_one_hand_needs_only_the_right_arm():
    assert with_a_crippled("left arm", AXE).play("/a orc").target() == 14
    with_a_crippled("right arm", AXE).refuses("/a orc", "it needs the weapon arm")


@pytest.mark.parametrize(("sword", "second"), [(SWORD, 8), (SWORD | {"strength": "10†"}, 5)])
def test_a_two_handed_weapon_leaves_no_other_hand_to_parry_with(sword, second):
    duel = Duel(AXE, orc={"attacks": [sword, HATCHET]})
    assert duel.defenses()["parry"] == 9
    assert duel.play("/roll orc defense pass parry").defenses()["parry"] == second


def test_a_thrown_spear_cannot_parry_or_thrust_until_it_is_readied():
    duel = Duel(*SPEARS).play(f"/a orc thrown @3; {MISS}; {ROUND}")
    assert duel["Ann"]["parry"] is None
    duel.refuses("/a orc thrust", "it is dropped").play("/ready spear")
    assert (duel["Ann"]["parry"], duel.play("/a orc thrust").target()) == (11, 14)


def test_an_arm_that_a_critical_miss_puts_out_is_crippled_for_30_minutes():
    duel = fumbled(SWORD, 15).refuses("/a orc", "it needs the weapon arm")
    assert duel["Ann"]["parry"] is None
    assert duel.play(f"/time {30 * MINUTE - 1}s")["Ann"]["parry"] is None
    assert duel.play("/time 1s")["Ann"]["parry"] == 9
