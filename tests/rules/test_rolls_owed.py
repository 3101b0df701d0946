"""Success rolls, and which of them a hit calls for."""

import pytest
from support import HP, calc, fighter, judged, owed

STUNNED, OUT = (["stunned"], "prone"), (["unconscious"], "prone")


@pytest.mark.parametrize(
    ("target", "critical_to", "success_to", "critical_failure_from"),
    [
        (-2, 4, 4, 8),
        (3, 4, 4, 13),
        (5, 4, 5, 15),
        (6, 4, 6, 16),
        (7, 4, 7, 17),
        (14, 4, 14, 17),
        (15, 5, 15, 17),
        (16, 6, 16, 18),
        (17, 6, 16, 18),
        (20, 6, 16, 18),
    ],
)
def test_every_total_against_a_target(target, critical_to, success_to, critical_failure_from):
    expected = dict.fromkeys(range(3, 19), "failure")
    expected |= dict.fromkeys(range(3, success_to + 1), "success")
    expected |= dict.fromkeys(range(3, critical_to + 1), "critical success")
    expected |= dict.fromkeys(range(critical_failure_from, 19), "critical failure")
    assert {total: judged(total, target) for total in expected} == expected


@pytest.mark.parametrize(
    ("severity", "rolls"),
    [
        (-6, [("pain", 10)]),
        (-3, [("pain", 10)]),
        (-2, [("knockdown", 10), ("pain", 10)]),
        (-1, [("knockdown", 10), ("pain", 10)]),
        (0, [("consciousness", 11), ("knockdown", 10), ("pain", 10)]),
        (1, [("consciousness", 11), ("knockdown", 10), ("pain", 10)]),
        (2, [("death", 13), ("consciousness", 11), ("knockdown", 10), ("pain", 10)]),
        (3, [("death", 12), ("consciousness", 11), ("knockdown", 10), ("pain", 10)]),
        (4, []),
    ],
)
def test_the_rolls_of_each_severity(severity, rolls):
    assert fighter(hard_to_kill=3, hard_to_subdue=1).suffer(severity).owed == rolls


@pytest.mark.parametrize(
    ("trait", "targets"),
    [
        ("fit", [9, 11, 11, 11, 11, 9]),
        ("very_fit", [10, 12, 12, 12, 12, 9]),
        ("high_pain_threshold", [8, 10, 10, 13, 13, 9]),
        ("low_pain_threshold", [8, 10, 10, 6, 6, 9]),
    ],
)
def test_what_traits_add_to_each_roll(trait, targets):
    kinds = ["accumulation", "death", "consciousness", "knockdown", "pain", "balance"]
    result = calc("19 cr", target={"traits": [trait], "wounds": {"torso": 2}})
    assert owed(result) == list(zip(kinds, targets, strict=True))


def test_shock_and_pain_never_modify_these_rolls():
    hero = fighter().suffer(-1, "face").answer("pain", 11).pass_all().suffer(-2)
    assert hero.owed == [("knockdown", 10), ("pain", 10)]


@pytest.mark.parametrize(
    ("condition", "kinds"), [("unconscious", ["accumulation", "death"]), ("dead", [])]
)
def test_what_the_unconscious_and_the_dead_owe(condition, kinds):
    result = calc("19 cr", target={"conditions": [condition], "wounds": {"torso": 2}})
    assert [kind for kind, _ in owed(result)] == kinds


def test_a_crippled_part_calls_for_knockdown_below_a_major_wound():
    found = [calc("3 burn", {"extremity_bonus": bonus}, location="left_hand") for bonus in (2, 3)]
    assert ["knockdown" in dict(owed(result)) for result in found] == [False, True]


@pytest.mark.parametrize(
    ("kind", "traits", "targets"),
    [
        ("cr", [], {"skull": 0, "eye": 0, "face": 5, "vitals": 5, "neck": 10, "left_arm": 10}),
        ("cr", ["tender_groin"], {"groin": 5, "torso": 10}),
        ("tox", [], {"skull": 10, "eye": 10, "face": 5}),
        ("cr", ["no_brain"], {"skull": 5, "eye": 5, "vitals": 5}),
        ("cr", ["no_vitals", "tender_groin"], {"skull": 0, "vitals": 10, "groin": 10}),
        ("cr", ["homogenous"], {"skull": 10, "face": 10, "vitals": 10, "left_arm": 10}),
        ("cr", ["diffuse"], {"skull": 10, "face": 10}),
    ],
)
@pytest.mark.parametrize("rules", [{}, HP])
def test_knockdown_for_a_major_wound_by_location(rules, kind, traits, targets):
    major = {"severity": -2, "injury": 6}
    for location, target in targets.items():
        result = calc(f"1 {kind}", rules, {"traits": traits}, location=location, overrule=major)
        assert dict(owed(result))["knockdown"] == target, location


@pytest.mark.parametrize(
    ("injury", "traits", "places", "target"),
    [
        (2, [], ["skull", "eye", "face", "vitals"], 10),
        (2, ["high_pain_threshold"], ["skull", "eye", "face", "vitals"], 13),
        (2, ["no_vitals"], ["skull", "eye", "face"], 10),
        (2, ["homogenous"], [], None),
        (1, [], [], None),
    ],
)
def test_a_lesser_hit_to_the_head_or_vitals_needs_shock_for_knockdown(
    injury, traits, places, target
):
    for location in ("skull", "eye", "face", "vitals", "neck", "groin", "torso"):
        hit = {"location": location, "overrule": {"injury": injury}}
        result = calc("1 cr", HP, {"hp": 20, "traits": traits}, **hit)
        assert dict(owed(result)).get("knockdown") == (target if location in places else None)


@pytest.mark.parametrize(
    ("ht", "total", "outcome"),
    [
        (10, 10, ([], "standing")),
        (10, 11, STUNNED),
        (10, 14, STUNNED),
        (10, 15, OUT),
        (15, 17, OUT),
        (16, 17, STUNNED),
        (16, 18, OUT),
    ],
)
def test_failing_knockdown(ht, total, outcome):
    hero = fighter(ht=ht).suffer(-2).answer("knockdown", total)
    assert (hero["conditions"], hero["posture"]) == outcome


@pytest.mark.parametrize(
    ("kind", "condition"), [("death", "dead"), ("consciousness", "unconscious")]
)
def test_failing_by_1_is_enough(kind, condition):
    found = [fighter().suffer(2).answer(kind, total)["conditions"] for total in (10, 11)]
    assert found == [[], [condition]]


@pytest.mark.parametrize(
    ("damage", "skill", "target"),
    [
        ("7 cr", None, None),
        ("8 cr", None, 12),
        ("24 cr", None, 10),
        ("8 cr", 11, 12),
        ("8 cr", 13, 13),
    ],
)
def test_balance_is_dx_or_a_better_skill_less_the_yards_after_the_first(damage, skill, target):
    result = calc(damage, HP, {"hp": 100, "dx": 12, "balance_skill": skill})
    assert dict(owed(result)).get("balance") == target


def test_failing_balance_is_a_fall_and_the_fallen_owe_none():
    assert fighter(HP, hp=100).hit("8 cr").answer("balance", 10)["posture"] == "standing"
    hero = fighter(HP, hp=100).hit("8 cr").answer("balance", 11)
    assert (hero["posture"], hero.hit("8 cr").owed) == ("prone", [])


def test_the_stunned_roll_ht_at_the_end_of_each_turn():
    hero = fighter(traits=["fit"]).set(gain=["stunned"]).turns(2)
    assert hero.owed == [("stun_recovery", 11)]
    assert hero.answer("stun_recovery", 12)["conditions"] == ["stunned"]
    assert hero.turns().answer("stun_recovery", 11)["conditions"] == []


@pytest.mark.parametrize(("severity", "target"), [(2, 10), (3, 9)])
def test_a_mortal_wound_rolls_after_a_minute_an_hour_and_every_12_hours(severity, target):
    hero = fighter({"pain_rule": "shock"}).suffer(severity).pass_all()
    for seconds in (60, 3600, 12 * 3600, 12 * 3600):
        assert hero.wait(seconds - 1).owed == []
        assert hero.wait(1).owed == [("death", target)]
        hero.pass_all()


@pytest.mark.parametrize(("second_wound", "starts_over"), [(1, False), (2, False), (3, True)])
def test_the_death_rolls_start_over_only_if_the_wound_worsens(second_wound, starts_over):
    hero = fighter({"pain_rule": "shock"}).suffer(2).pass_all().wait(60).pass_all()
    hero.suffer(second_wound, "neck").pass_all()
    assert bool(hero.wait(60).owed) == starts_over


@pytest.mark.parametrize(("rules", "damage"), [({}, 19), (HP, 20)])
def test_the_fragile_fail_every_death_roll_and_the_unkillable_owe_none(rules, damage):
    def killed(points, *traits):
        result = calc(f"{points} tox", rules, {"traits": traits})
        assert "death" not in dict(owed(result))
        return result["killed"]

    assert [killed(one, "fragile_unnatural") for one in (damage - 1, damage)] == [False, True]
    assert not killed(damage, "unkillable")
    assert not killed(damage, "unkillable", "fragile_unnatural")
