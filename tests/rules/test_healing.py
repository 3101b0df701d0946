"""Aid, rest, magic and Regeneration."""

import pytest
from support import HP, fighter, pick

from tracker.errors import InputError
from tracker.text import DAY, HOUR, MINUTE

DAYS = {-6: 1, -5: 1.5, -4: 2, -3: 5, -2: 7, -1: 10, 0: 14, 1: 21, 2: 35, 3: 49, 4: 70, 5: 105}


def wounded(severity, location="torso", **fields):
    hero = fighter({"pain_rule": "shock"}, **fields)
    return hero.suffer(severity, location).pass_all()


def injuries(hero):
    return {place: wound["injury"] for place, wound in hero["wounds"].items()}


@pytest.mark.parametrize("severity", DAYS)
def test_a_wound_lightens_when_its_days_reach_the_row_before(severity):
    hero = wounded(severity, traits=["unkillable"]).set(dying=False)
    assert hero.seconds_to_heal() == hero.seconds_to_heal("torso") == DAYS[severity] * DAY
    seconds = int((DAYS[severity] - DAYS.get(severity - 1, 0)) * DAY)
    assert hero.rest(seconds - 1).severity() == severity
    assert hero.rest(1).severity() == (severity - 1 if severity > -6 else None)


@pytest.mark.parametrize(
    ("traits", "conditions", "hours"),
    [
        ([], [], 240),
        ([], ["under_care"], 168),
        (["rapid_healing"], [], 120),
        (["very_rapid_healing"], [], 60),
        (["rapid_healing"], ["under_care"], 84),
        (["very_rapid_healing"], ["under_care"], 42),
    ],
)
def test_care_and_rapid_healing_multiply(traits, conditions, hours):
    hero = wounded(-1, traits=traits).set(gain=conditions)
    assert hero.seconds_to_heal() == hours * HOUR
    assert hero.rest(hours * HOUR - 1).severity() == -6
    assert hero.rest(1)["wounds"] == {}


def test_all_wounds_heal_together_but_only_with_rest():
    hero = wounded(-1).suffer(-3, "face").wait(3 * DAY)
    assert (hero.seconds_to_heal(), hero.seconds_to_heal("face")) == (10 * DAY, 5 * DAY)
    assert (hero.rest(3 * DAY).severity(), hero.severity("face")) == (-2, -4)


def test_a_hit_as_bad_as_the_wound_sets_its_days_again():
    hero = wounded(-1).rest(DAY)
    assert hero.suffer(-2).pass_all().seconds_to_heal() == 9 * DAY
    assert hero.suffer(-1).pass_all().seconds_to_heal() == 10 * DAY


@pytest.mark.parametrize("rules", [{}, HP])
def test_the_unhealing_gain_nothing_from_rest(rules):
    hero = fighter(rules | {"pain_rule": "shock"}, traits=["unhealing"]).hit("3 tox").rest(30 * DAY)
    assert (hero.owed, list(hero["wounds"]), hero.seconds_to_heal()) == ([], ["torso"], None)
    assert hero.heal(5)["wounds"] == {}


def test_a_crippled_part_works_once_its_wound_is_too_light_to_cripple():
    hero = wounded(-1, "left_arm").rest(5 * DAY - 1)
    assert pick(hero.wound("left_arm"), "severity", "loss_of_use") == (-2, "crippled")
    assert pick(hero.rest(1).wound("left_arm"), "severity", "loss_of_use") == (-3, None)
    lost = wounded(0, "left_arm").rest(14 * DAY).wound("left_arm")
    assert pick(lost, "severity", "loss_of_use") == (None, "destroyed")


@pytest.mark.parametrize(("severity", "after"), [(-6, None), (-5, -6), (-3, -4)])
def test_treatment_lowers_a_light_wound_by_1(severity, after):
    hero = wounded(severity).aid("treat", skill=9)
    assert hero.owed == [("treat", 9 - severity)]
    assert hero.answer("treat", 9 - severity).severity() == after
    assert hero.seconds_to_heal() == DAYS.get(after, 0) * DAY


def test_treatment_is_refused_above_minus_3_and_a_second_time():
    with pytest.raises(InputError, match=r"a Minor Wound can be .* Hero’s torso is worse: Major"):
        wounded(-2).aid("treat")
    with pytest.raises(InputError, match="Hero’s torso has no wound to treat"):
        wounded(-3, "face").aid("treat")
    hero = wounded(-3).aid("treat").answer("treat", 16)
    assert hero.severity() == -3
    with pytest.raises(InputError, match="the torso has been treated once"):
        hero.aid("treat")
    assert hero.suffer(-3).pass_all().aid("treat").owed == [("treat", 15)]


@pytest.mark.parametrize("severity", [2, 3])
def test_a_mortal_wound_heals_by_rest_only_after_surgery(severity):
    hero = wounded(severity).suffer(-6, "face").aid("stabilize", skill=14)
    assert hero.owed == [("stabilize", 14 - severity)]
    assert "Dying" in hero.answer("stabilize", 15 - severity)["state"]
    assert (hero.seconds_to_heal(), hero.seconds_to_heal("face")) == (None, DAY)
    hero.aid("stabilize", skill=14).answer("stabilize", 14 - severity)
    assert (hero.rest(14 * DAY).severity(), hero.owed) == (severity - 1, [])


def test_magic_takes_a_day_per_hp_off_one_wound():
    hero = wounded(-1).suffer(-1, "face").pass_all()
    assert [hero.heal(hp).severity() for hp in (2, 1, 6, 1)] == [-1, -2, -6, None]
    assert hero.severity("face") == -1


@pytest.mark.parametrize(
    ("rate", "seconds", "hp"),
    [
        ("slow", 12 * HOUR, 1),
        ("regular", HOUR, 1),
        ("fast", MINUTE, 1),
        ("very_fast", 1, 1),
        ("extreme", 1, 10),
    ],
)
def test_the_rates_of_regeneration(rate, seconds, hp):
    fields = {"hp": 19, "regeneration": rate, "traits": ["unhealing"]}
    hero = fighter(HP, **fields).hit("20 tox").pass_all()
    assert hero.seconds_to_heal() == 20 // hp * seconds
    if seconds > 1:
        assert hero.wait(seconds - 1)["current_hp"] == -1
    assert hero.wait(1)["current_hp"] == -1 + hp
    hero = wounded(-1, **fields).suffer(-1, "face").pass_all()
    assert hero.seconds_to_heal() == 10 // hp * seconds
    assert hero.wait(10 // hp * seconds)["wounds"] == {}


def test_rest_and_regeneration_add_up():
    assert wounded(1, regeneration="slow").seconds_to_heal() == 7 * DAY


@pytest.mark.parametrize(
    ("fields", "conditions", "target", "healed"),
    [
        ({"hp": 19}, [], 10, 1),
        ({"hp": 20}, [], 10, 2),
        ({"hp": 39}, [], 10, 3),
        # These three are the standard game's.
        ({}, ["under_care"], 11, 1),
        ({"traits": ["rapid_healing"]}, [], 15, 1),
        ({"traits": ["very_rapid_healing"]}, [], 15, 2),
    ],
)
def test_under_hit_points_rest_is_a_ht_roll_a_day(fields, conditions, target, healed):
    hero = fighter(HP, **fields).hit("5 tox").set(gain=conditions)
    assert hero.rest(DAY - 1).owed == []
    assert hero.rest(1).owed == [("rest", target)]
    assert injuries(hero.answer("rest", target + 1)) == {"torso": 5}
    assert injuries(hero.rest(DAY).answer("rest", target)) == {"torso": 5 - healed}


def test_under_hit_points_the_time_to_heal_is_an_average():
    hero = fighter(HP, hp=20)
    assert (hero.seconds_to_heal(), hero.rest(DAY).owed) == (None, [])
    # Half of the rolls against HT 10 pass, for 2 HP each; the lighter wound heals first.
    hero.hit("5 tox").hit("2 tox", "neck")
    assert [hero.seconds_to_heal(one) for one in (None, "torso", "neck")] == [
        7 * DAY,
        7 * DAY,
        2 * DAY,
    ]


def test_the_gm_heals_the_chosen_wound_then_the_lightest_then_lost_hp():
    hero = fighter(HP, hp=30).hit("12 fat").hit("4 tox").hit("3 tox", "neck").hit("2 tox", "groin")
    assert injuries(hero.heal(5)) == {"neck": 3, "groin": 1}
    assert (hero.heal(5)["wounds"], hero["current_hp"]) == ({}, 29)
    assert hero.heal(9)["current_hp"] == 30


def test_under_hit_points_a_wound_bleeds_until_it_is_healed_away():
    hero = fighter(HP).hit("3 pi")
    assert hero.heal(2).wound()["bleeding"]
    assert hero.heal(1)["wounds"] == {}


def test_under_hit_points_surgery_ends_a_mortal_wound():
    hero = fighter(HP).hit("20 tox").answer("death", 11).pass_all().aid("stabilize")
    assert hero.owed == [("stabilize", 12)]
    assert "Dying" not in hero.answer("stabilize", 12)["state"]


@pytest.mark.parametrize(("bonus", "loss"), [(2, None), (3, "crippled")])
def test_a_hand_mends_by_the_extremity_bonus(bonus, loss):
    hero = fighter({"extremity_bonus": bonus}).set_wound(-2, "left_hand").heal(2, "left_hand")
    assert pick(hero.wound("left_hand"), "severity", "loss_of_use") == (-3, loss)
