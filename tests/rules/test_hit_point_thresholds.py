"""Hit points: injury, crippling, shock, and each threshold on the way down."""

import pytest
from support import HP, calc, fighter, owed, pick

from tracker.fight.direct_edits import SetRules
from tracker.fight.turns import EndFight
from tracker.text import DAY


def burned(injury, location="torso", **target):
    """The injury is exact wherever burning's multiplier is 1."""
    return calc(f"{injury} burn", HP, target, location=location, area=True)


def test_injury_is_rounded_down_once_and_is_at_least_1():
    assert calc("5 cut", HP, vulnerability=2)["injury"] == 15
    assert calc("5 cut", HP, {"damage_reduction": 2}, vulnerability=3)["injury"] == 11
    assert [calc(f"{points} pi-", HP)["injury"] for points in (0, 1, 3, 4)] == [0, 1, 1, 2]


def test_a_diffuse_target_is_capped_except_by_an_area():
    caps = {"9 imp": 1, "9 pi": 1, "9 cut": 2, "3 burn": 2, "1 burn": 1, "9 burn ex": 9}
    assert {one: calc(one, HP, {"traits": ["diffuse"]})["injury"] for one in caps} == caps


@pytest.mark.parametrize(
    ("location", "hp", "traits", "needed", "crippled_at", "destroyed_at"),
    [
        ("left_arm", 12, [], 7, 7, 14),
        ("left_leg", 11, [], 6, 6, 12),
        ("left_hand", 12, [], 5, 5, 10),
        ("left_foot", 11, [], 4, 4, 8),
        ("left_arm", 12, ["unbreakable_bones"], 7, 14, 99),
        ("left_arm", 12, ["diffuse"], 7, 99, 99),
    ],
)
def test_crippling_and_destroying_a_part(location, hp, traits, needed, crippled_at, destroyed_at):
    for injury in (needed - 1, needed, 2 * needed - 1, 2 * needed):
        result = burned(injury, location, hp=hp, traits=traits)
        assert pick(result, "injury", "crippled", "destroyed") == (
            min(injury, needed),
            injury >= crippled_at,
            injury >= destroyed_at,
        )


@pytest.mark.parametrize(("hp", "needed"), [(19, 2), (20, 3)])
def test_an_eye_is_crippled_above_a_tenth_of_hp_and_has_no_cap(hp, needed):
    target = {"hp": hp, "traits": ["unbreakable_bones"]}
    found = [calc(f"{one} tox", HP, target, location="eye") for one in (needed - 1, needed, 9)]
    assert [pick(result, "injury", "crippled", "destroyed") for result in found] == [
        (needed - 1, False, False),
        (needed, True, False),
        (9, True, False),
    ]


def test_an_overruled_injury_passes_a_limbs_cap():
    assert calc("1 cr", HP, location="left_arm", overrule={"injury": 9})["injury"] == 9


@pytest.mark.parametrize(
    ("traits", "total", "at_full_hp", "half_a_year_on"),
    [
        ([], 10, False, False),
        ([], 11, True, False),
        ([], 17, True, True),
        (["unbreakable_bones"], 17, True, False),
    ],
)
def test_how_long_a_part_stays_crippled(traits, total, at_full_hp, half_a_year_on):
    hero = fighter(HP, traits=traits).set_wound(6, "left_arm", crippling="fresh")

    def is_crippled():
        return bool((hero.wound("left_arm") or {}).get("loss_of_use"))

    hero.do(EndFight()).answer("crippling", total).heal(5, "left_arm")
    assert is_crippled()
    hero.heal(1, "left_arm").wait(29 * DAY)
    assert is_crippled() == at_full_hp
    hero.wait(155 * DAY)
    assert is_crippled() == half_a_year_on


@pytest.mark.parametrize(
    ("hp", "shock"),
    [
        (5, {1: -1, 3: -3}),
        (19, {1: -1, 3: -3, 4: -4, 5: -4}),
        (20, {1: 0, 2: -1, 7: -3, 8: -4}),
        (39, {2: 0, 3: -1, 11: -3, 12: -4}),
    ],
)
def test_shock_by_injury(hp, shock):
    assert {injury: burned(injury, hp=hp)["shock"] for injury in shock} == shock


def test_shock_adds_up_to_4_before_it_is_doubled():
    hero = fighter(HP, hp=19, traits=["low_pain_threshold"])
    assert [hero.hit(f"{injury} tox")["penalty"] for injury in (1, 2, 2)] == [-2, -6, -8]
    hero = fighter(HP, hp=19)
    assert [hero.hit(f"{injury} tox")["penalty"] for injury in (1, 2, 2)] == [-1, -3, -4]


@pytest.mark.parametrize(("hp", "major"), [(10, 6), (11, 6), (12, 7)])
def test_a_major_wound_is_above_half_of_hp(hp, major):
    assert owed(burned(major - 1, hp=hp)) == []
    assert owed(burned(major, hp=hp)) == [("knockdown", 10)]


def test_any_crippling_is_a_major_wound():
    assert [owed(burned(injury, "left_hand")) for injury in (3, 4)] == [[], [("knockdown", 10)]]


@pytest.mark.parametrize(
    ("left", "state", "halved"),
    [
        (12, None, False),
        (11, ("Hurt", -5), False),
        (6, ("Hurt", -5), False),
        (5, ("Badly hurt", -2), False),
        (4, ("Badly hurt", -2), False),
        (3, ("Reeling", -1), True),
        (1, ("Reeling", -1), True),
        (0, ("Collapsing", 0), True),
        (-11, ("Collapsing", 0), True),
        (-12, ("Near death", 2), True),
        (-119, ("Near death", 2), True),
    ],
)
def test_the_states_of_12_hp(left, state, halved):
    hero = fighter(HP, hp=12, dodge=9, move=5, traits=["unkillable"]).hit(f"{12 - left} tox")
    assert (hero["current_hp"], hero.state_grade()) == (left, state)
    assert pick(hero, "dodge", "move") == ((5, 3) if halved else (9, 5))


def test_a_consciousness_roll_each_turn_from_0_hp_down():
    targets = {1: None, 0: 12, -9: 12, -10: 11, -19: 11, -20: 10, -49: 8}
    for left, target in targets.items():
        hero = fighter(HP, hard_to_subdue=2).hit(f"{10 - left} tox").pass_all().turns()
        assert dict(hero.owed).get("consciousness") == target, left


@pytest.mark.parametrize("multiple", [1, 2, 3, 4])
def test_a_death_roll_on_first_reaching_each_multiple(multiple):
    threshold = 10 + 10 * multiple
    found = [owed(burned(1, hp_lost=threshold + by, hard_to_kill=2)) for by in (-2, -1, 0)]
    assert found == [[], [("death", 12)], []]


@pytest.mark.parametrize(("traits", "fatal"), [([], 60), (["unkillable"], 110)])
def test_dead_at_minus_5_times_hp_or_else_when_destroyed(traits, fatal):
    assert [burned(one, traits=traits)["killed"] for one in (fatal - 1, fatal)] == [False, True]
    assert fighter(HP).hit("110 tox").state_grade() == ("Destroyed", 6)


@pytest.mark.parametrize(
    ("total", "state"), [(10, []), (11, ["Dying"]), (12, ["Dying"]), (13, ["Dead"])]
)
def test_failing_a_death_roll_by_1_or_2_is_a_mortal_wound(total, state):
    hero = fighter(HP).hit("20 tox").answer("death", total)
    assert [label for label in hero["state"] if label in ("Dying", "Dead")] == state


def test_a_mortal_wound_rolls_ht_each_half_hour():
    hero = fighter(HP, ht=11).hit("20 tox").answer("death", 12).pass_all()
    for total in (11, 12):
        assert hero.wait(1799).owed == []
        assert hero.wait(1).owed == [("survival", 11)]
        assert ("dead" in hero.answer("survival", total)["conditions"]) == (total == 12)


def test_wounds_add_up_at_a_location_and_can_be_set_by_hand():
    hero = fighter(HP).hit("2 tox").hit("1 tox")
    assert (hero.wound()["injury"], hero.wound_grade()) == (3, ("−3 HP", -3))
    assert [hero.set_wound(size)["current_hp"] for size in (1, None)] == [9, 10]
    assert (hero["wounds"], hero.wound_grade()) == ({}, None)


def test_a_second_hit_never_mends_a_crippled_part():
    for rules in ({}, HP):
        hero = fighter(rules, hp=12)
        losses = [
            hero.hit(f"{points} tox", "left_arm").wound("left_arm")["loss_of_use"]
            for points in (7, 1, 14, 7)
        ]
        assert losses == ["crippled", "crippled", "destroyed", "destroyed"]


@pytest.mark.parametrize(
    ("location", "injury", "severity"),
    [("torso", 1, -6), ("torso", 4, -2), ("torso", 13, 1), ("torso", 19, 2), ("torso", 25, 3)],
)
def test_changing_the_system_reads_a_wound_off_the_scale(location, injury, severity):
    hero = fighter(HP).set_wound(injury, location).do(SetRules(rules={}))
    assert hero.severity(location) == severity
    hero = fighter().set_wound(severity, location).do(SetRules(rules=HP))
    assert hero.wound(location)["injury"] == injury


def test_changing_the_system_keeps_the_caps_and_kills_nobody():
    hero = fighter(HP).set_wound(37).set_wound(13, "left_arm").do(SetRules(rules={}))
    assert (hero.severity(), hero.severity("left_arm")) == (3, 0)
    assert fighter(HP).hit("200 tox").do(SetRules(rules={})).severity() == 6
    assert fighter(HP, hp=100).hit("1 tox").do(SetRules(rules={})).severity() == -6
    assert fighter().set_wound(0, "left_arm").do(SetRules(rules=HP))["current_hp"] == 10 - 6


@pytest.mark.parametrize(
    ("source", "given", "injury"),
    [
        ("Fire", 1, 12),
        ("Silver, fire", 1, 12),
        ("Acid or fire damage", 1, 12),
        ("Silver", 1, 4),
        ("Fire", 2, 12),
        ("Fire", 4, 16),
    ],
)
def test_only_the_greater_of_two_vulnerabilities_counts(source, given, injury):
    target = {"vulnerabilities": [{"source": source, "multiplier": 3}]}
    assert calc("4 burn", HP, target, vulnerability=given)["injury"] == injury


@pytest.mark.parametrize("location", ["torso", "left_arm"])
def test_a_burn_does_not_regenerate_even_once_it_is_made_lighter(location):
    fields = {"regeneration": "fast", "regeneration_barred": ["burn"]}
    hero = fighter(HP, hp=19, traits=["independent_body_parts"], **fields)
    hero.hit("4 burn", location).hit("2 tox", location).wait(600)
    assert hero.wound(location)["injury"] == 4
    hero.set_wound(1, location).hit("2 tox", location).wait(600)
    assert hero.wound(location)["injury"] == 1
