import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BOOK, HP, MAIL, calc, owed, sheet, switches

from tracker.dice.damage import DamageType
from tracker.errors import InputError
from tracker.rules import checks, scale
from tracker.rules.costs import point_costs
from tracker.storage import bundled


@pytest.mark.parametrize(
    ("damage", "location", "traits", "injury"),
    [
        ("10 cr", "eye", [], 40),
        ("10 tox", "skull", [], 10),
        ("10 pi-", "vitals", [], 30),
        ("10 burn tbb", "vitals", [], 20),
        ("10 burn", "vitals", [], 10),
        ("10 cut", "neck", [], 20),
        ("10 cor", "face", [], 15),
        ("10 cor", "eye", ["no_brain"], 15),
        ("10 imp", "left_leg", [], 10),
        ("10 pi+", "left_leg", ["unliving"], 5),
        ("10 imp", "vitals", ["unliving"], 30),
        ("10 cut", "neck", ["homogenous"], 15),
        ("10 imp", "left_leg", ["homogenous"], 5),
    ],
)
def test_wounding_multipliers(damage, location, traits, injury):
    assert calc(damage, HP, {"hp": 100, "traits": traits}, location=location)["injury"] == injury


@pytest.mark.parametrize(
    ("trait", "location"), [("no_head", "face"), ("no_neck", "neck"), ("no_eyes", "eye")]
)
def test_aiming_at_a_missing_location_is_refused(trait, location):
    with pytest.raises(InputError, match="cannot be hit"):
        calc("5 cr", target={"traits": [trait]}, location=location)


def test_the_scale_goes_on_without_end():
    assert [scale.scale(points) for points in (180, 181, 1200, 1201, 12000)] == [11, 12, 16, 17, 22]
    for level in range(0, 30):
        least = scale.least_points(level)
        assert scale.scale(least - 1) < level == scale.scale(least)


def test_vulnerability_and_limited_damage_reduction():
    target = {"damage_reduction": 4, "damage_reduction_types": ["cr"]}
    assert calc("9 cr", target=target)["severity"] == -4
    assert calc("9 burn", target=target, vulnerability=3)["severity"] == 3
    assert calc("8 pi++", HP, target | {"damage_reduction_types": ["pi"]})["injury"] == 4
    assert calc("9 cr", HP, target, vulnerability=2)["injury"] == 4


def test_fatigue_makes_no_wound():
    result = calc("7 fat", target={"damage_reduction": 2}, vulnerability=2)
    assert (result["fp"], result["severity"], result["shock"], result["rolls"]) == (7, None, 0, [])


@pytest.mark.parametrize(("face", "severity"), [(1, -1), (2, -1), (3, 0), (4, 0), (5, 1), (6, 1)])
def test_the_severity_die(face, severity):
    assert calc("9 burn", {"severity_die": True}, severity_roll=face)["severity"] == severity


@pytest.mark.parametrize(
    ("damage", "rules", "traits", "expected"),
    [
        ("3 burn", {}, [], (-3, False, False)),
        ("3 burn", {"extremity_bonus": 3}, [], (-3, True, False)),
        ("99 burn", {"extremity_bonus": 3}, [], (-1, True, True)),
        ("6 burn", {}, ["unbreakable_bones"], (-2, False, False)),
        ("99 burn", {}, ["unbreakable_bones"], (0, True, False)),
        ("99 burn ex", {}, ["diffuse"], (0, False, False)),
    ],
)
def test_a_hand_under_conditional_injury(damage, rules, traits, expected):
    result = calc(damage, rules, {"traits": traits}, location="left_hand")
    assert (result["severity"], result["crippled"], result["destroyed"]) == expected


def test_a_mortal_wound_owes_every_roll_in_order():
    target = {
        "hard_to_kill": 2,
        "hard_to_subdue": 1,
        "traits": ["very_fit"],
        "wounds": {"torso": 3},
    }
    assert owed(calc("25 cr", target=target)) == [
        ("accumulation", 9),
        ("death", 13),
        ("consciousness", 13),
        ("knockdown", 12),
        ("pain", 12),
        ("balance", 8),
    ]


def test_the_dead_owe_nothing():
    assert owed(calc("40 cr")) == []
    assert owed(calc("9 cr", target={"wounds": {"skull": 4}})) == []
    assert owed(calc("9 cr", HP, {"hp_lost": 60})) == []
    assert calc("20 cr", target={"traits": ["fragile_unnatural"]})["killed"]
    assert not calc("40 cr", target={"traits": ["unkillable"]})["killed"]


def test_whole_body_accumulation_leaves_out_the_limbs():
    def accumulates(location, wounds):
        rolls = owed(
            calc("2 burn", {"accumulation": "body"}, {"wounds": wounds}, location=location)
        )
        return ("accumulation", 14) in rolls

    assert accumulates("neck", {"torso": -1})
    assert not accumulates("left_arm", {"torso": -1})
    assert not accumulates("torso", {"left_arm": -1})


@pytest.mark.parametrize(
    ("traits", "location", "shock"),
    [
        (["high_pain_threshold"], "torso", 0),
        (["low_pain_threshold"], "torso", -6),
        (["tender_groin"], "groin", -6),
        (["tender_groin", "low_pain_threshold"], "groin", -8),
        (["tender_groin", "no_vitals"], "groin", -3),
    ],
)
@pytest.mark.parametrize("rules", [{}, HP])
def test_shock_after_traits(rules, traits, location, shock):
    assert calc("3 cr", rules, {"traits": traits}, location=location)["shock"] == shock


def test_each_death_threshold_crossed_owes_a_roll():
    assert owed(calc("26 burn", HP, {"hp_lost": 15})) == [("death", 10)] * 3 + [("knockdown", 10)]
    assert owed(calc("1 burn", HP, {"hp_lost": 20})) == []


def test_knockdown_by_location():
    assert owed(calc("4 cr", BOOK, location="skull")) == [("knockdown", 0)]
    assert owed(calc("1 cr", BOOK, {"traits": ["high_pain_threshold"]}, location="face")) == [
        ("knockdown", 13)
    ]
    assert owed(calc("1 cr", BOOK, {"traits": ["homogenous"]}, location="face")) == []
    assert owed(calc("6 tox", BOOK, location="skull")) == [("knockdown", 10)]


@pytest.mark.parametrize(
    ("total", "target", "success", "critical"),
    [
        (4, 2, True, True),
        (5, 14, True, False),
        (5, 15, True, True),
        (6, 16, True, True),
        (17, 20, False, False),
        (17, 15, False, True),
        (18, 20, False, True),
        (15, 5, False, True),
    ],
)
def test_success_rolls(total, target, success, critical):
    outcome = checks.judge(total, target)
    assert (outcome.success, outcome.critical) == (success, critical)


def test_criticals_and_overrules_say_so():
    assert calc("2d cr", HP, roll=5, critical="triple")["basic"] == 15
    assert calc("2d+1 cr", HP, critical="maximum")["basic"] == 13
    assert (
        calc("3d pi", HP, {"armor": [{"dr": 14}]}, gun=True, critical="double")["to_roll"] == "2d"
    )
    result = calc("9 cut", HP, {"armor": [MAIL]}, overrule={"dr": 1, "ep": 2, "multiplier": 3})
    assert result["injury"] == 2 + 6 * 3
    assert sum("overruled" in step for step in result["steps"]) == 3
    assert calc("1 cr", overrule={"severity": 2})["severity"] == 2
    assert calc("99 cr", overrule={"severity": -7})["severity"] is None
    assert calc("99 cr", HP, overrule={"injury": 3})["injury"] == 3


def test_point_costs_leave_out_what_is_included():
    swarm = sheet(
        traits=["diffuse", "no_blood", "swarm", "infiltration", "no_eyes"],
        damage_reduction=3,
        damage_reduction_types=["cr"],
        toughness=2,
        armor=[{"dr": 3, "ep": 4, "natural": True}, {"dr": 9}],
    )
    assert [cost.amount for cost in point_costs(swarm)] == [15, 8, 180, 5, 6, 45]


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        (["unliving", "diffuse"], "Unliving and Diffuse exclude each other"),
        (["independent_body_parts", "no_reattachment", "instant_reattachment"], "exclude"),
        (["diffuse", "flying_swarm"], "Flying Swarm needs Body of Swarm"),
    ],
)
def test_forms_that_do_not_fit_together(traits, cause):
    with pytest.raises(ValueError, match=cause):
        sheet(traits=traits)


pieces = st.fixed_dictionaries(
    {"dr": st.integers(0, 25), "flexible": st.booleans(), "ballistic": st.booleans()},
    optional={
        "ep": st.integers(0, 9) | st.just("inf"),
        "dr_vs": st.just({"cr": 1}),
        "insert": st.booleans(),
    },
)
targets = st.fixed_dictionaries(
    {
        "hp": st.integers(1, 60),
        "armor": st.lists(pieces, max_size=3),
        "toughness": st.integers(0, 4),
        "damage_reduction": st.integers(1, 4),
        "traits": st.sampled_from([[], ["unliving"], ["homogenous"], ["diffuse"], ["no_brain"]]),
    }
)
locations = st.sampled_from(["large_area", *(one.id for one in bundled.body_plan().locations)])
kinds = st.sampled_from(DamageType)


@given(
    switches,
    targets,
    locations,
    kinds,
    st.sampled_from(["17", "2d+2", "5d(2)", "6dx2(0.5)"]),
    st.booleans(),
)
def test_the_parts_never_exceed_the_damage(rules, target, location, kind, amount, gun):
    result = calc(f"{amount} {kind}", rules, target, location=location, gun=gun)
    parts = result["trauma"], result["blunt"], result["through"]
    assert min(parts) >= 0
    assert sum(parts) <= result["basic"]


@given(switches, targets, locations, kinds)
def test_with_full_ep_more_damage_is_never_lighter(rules, target, location, kind):
    rules = rules.but(edge_protection="full")
    results = [
        calc(f"{n} {kind}", rules, target, location=location, severity_roll=3)
        for n in range(0, 60, 3)
    ]
    weights = [
        (-7 if r["severity"] is None else r["severity"], r["injury"] or 0, r["fp"]) for r in results
    ]
    assert weights == sorted(weights)


def test_the_unkillable_owe_no_death_rolls_and_die_only_when_destroyed():
    target = {"traits": ["unkillable"]}
    assert owed(calc("109 burn", HP, target)) == [("knockdown", 10)]
    assert [calc(f"{n} burn", HP, target)["killed"] for n in (109, 110)] == [False, True]
    assert [calc(f"{n} burn", target=target)["killed"] for n in (84, 85)] == [False, True]
