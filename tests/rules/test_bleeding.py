"""What bleeds, the roll each minute, and what stops it."""

import pytest
from support import HP, calc, fighter, pick

EDGED = ("cut", "imp", "pi-", "pi", "pi+", "pi++")
BOTH = pytest.mark.parametrize("rules", [{}, HP])


def bleed(hero, *totals):
    for total in totals:
        hero.wait(60).answer("bleeding", total)
    return hero


@pytest.mark.parametrize(
    ("kinds", "severity", "bleeds"),
    [(EDGED, -5, True), ((*EDGED, "cr"), -6, False), (["cr"], -2, True), (["tox"], 0, False)],
)
def test_what_bleeds_under_conditional_injury(kinds, severity, bleeds):
    for kind in kinds:
        assert calc(f"1 {kind}", overrule={"severity": severity})["bleeds"] == bleeds, kind


def test_under_hit_points_an_edged_hit_bleeds_if_it_breached():
    target = {"armor": [{"ep": 2}]}
    for kind in EDGED:
        assert [calc(f"{one} {kind}", HP, target)["bleeds"] for one in (2, 3)] == [False, True]
    assert not any(calc(damage, HP)["bleeds"] for damage in ("9 cr", "9 tox", "5 burn", "5 cor"))


@BOTH
def test_no_blood_and_the_switch_stop_all_bleeding(rules):
    for hero in (fighter(rules, traits=["no_blood"]), fighter(rules | {"bleeding": False})):
        assert not hero.hit("3 cut").pass_all().wound()["bleeding"]
        assert hero.set_wound(1, bleeding=True).wait(60).owed == []


def test_each_location_rolls_ht_less_2_less_its_severity():
    hero = fighter().hit("1 cut").hit("7 pi", "groin").pass_all()
    assert hero.wait(59).owed == []
    assert hero.wait(1).owed == [("bleeding", 10 - 2 + 5), ("bleeding", 10 - 2 + 1)]


@pytest.mark.parametrize(("first", "second"), [("left_arm", "torso"), ("torso", "left_arm")])
def test_under_hit_points_one_roll_is_at_1_less_per_full_5_hp_lost(first, second):
    for lost, target in {4: 10, 5: 9, 9: 9, 10: 8}.items():
        hero = fighter(HP, hp=30).hit("1 pi", first).wait(20).hit(f"{lost - 1} pi", second)
        assert hero.wait(39).owed == []
        assert hero.wait(1).owed == [("bleeding", target)]


@pytest.mark.parametrize(("total", "loss"), [(10, 0), (11, 1), (16, 1), (17, 3)])
def test_a_failure_costs_1_and_a_critical_failure_3(total, loss):
    hero = bleed(fighter().hit("4 pi").pass_all(), total)
    assert hero["current_fp"] == 10 - loss
    hero = bleed(fighter(HP).hit("4 pi"), total)
    assert pick(hero, "current_hp", "current_fp", "penalty") == (6 - loss, 10, 0)


@pytest.mark.parametrize(
    ("totals", "goes_on"),
    [([4], False), ([5], True), ([5, 5], True), ([5, 5, 5], False), ([5, 5, 11, 5, 5], True)],
)
@BOTH
def test_a_critical_success_or_three_in_a_row_end_it(rules, totals, goes_on):
    assert bleed(fighter(rules).hit("4 pi").pass_all(), *totals).wound()["bleeding"] == goes_on


@BOTH
def test_a_new_wound_starts_the_count_afresh(rules):
    hero = bleed(fighter(rules).hit("4 pi").pass_all(), 5, 5).hit("2 pi").pass_all()
    assert bleed(hero, 5, 5).wound()["bleeding"]


def test_each_loss_beyond_twice_the_fp_calls_for_a_roll_or_death():
    hero = fighter(fp=2).hit("4 pi").pass_all()
    for _ in range(4):
        assert "survival" not in dict(bleed(hero, 11).owed)
    assert bleed(hero, 11).owed == [("survival", 10)]
    assert hero.answer("survival", 11)["state"] == ["Dead"]


def test_under_hit_points_blood_loss_can_call_for_a_death_roll():
    hero = fighter(HP).hit("18 pi").pass_all()
    assert bleed(hero, 12).owed == []
    assert bleed(hero, 12).owed == [("death", 10)]


def test_lost_maximum_fp_return_at_1_a_day():
    hero = bleed(fighter().hit("4 pi").pass_all(), 17, 4)
    assert [hero.rest(seconds)["current_fp"] for seconds in (86399, 1, 86400)] == [7, 8, 9]


@pytest.mark.parametrize(("rules", "target"), [({}, 12 + 2), (HP, 12)])
def test_a_bandage(rules, target):
    hero = fighter(rules).hit("4 pi").pass_all().aid("bandage")
    assert hero.owed == [("bandage", target)]
    assert hero.answer("bandage", target + 1).wound()["bleeding"]
    assert not hero.aid("bandage").answer("bandage", target).wound()["bleeding"]


def test_a_bandage_stops_only_its_own_location():
    hero = fighter().hit("4 pi").hit("4 pi", "groin").pass_all().aid("bandage").pass_all()
    assert [hero.wound(place)["bleeding"] for place in ("torso", "groin")] == [False, True]
