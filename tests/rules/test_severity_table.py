"""Conditional Injury: the scale, severities, body parts, accumulation, shock and pain."""

import pytest
from support import calc, fighter, owed, pick

from tracker.errors import InputError
from tracker.fight.turns import EndFight

# fmt: off
SCALE = [
    (1, 1, -2), (2, 2, 0), (3, 3, 1), (4, 6, 2), (7, 8, 3), (9, 12, 4), (13, 18, 5), (19, 24, 6),
    (25, 36, 7), (37, 60, 8), (61, 84, 9), (85, 120, 10), (121, 180, 11), (181, 240, 12),
    (241, 360, 13), (361, 600, 14), (601, 840, 15), (841, 1200, 16), (1201, 1800, 17),
    (12001, 18000, 23),
]
# fmt: on


def at(severity, rules=None, target=None, **hit):
    """A hit of this severity before any cap: 9 points are a wound potential of 4."""
    return calc("9 burn", rules, {"rt": 4 - severity, **(target or {})}, **hit)


@pytest.mark.parametrize(("least", "most", "level"), SCALE)
def test_the_scale(least, most, level):
    for points in (least, most):
        assert calc(f"{points} burn", target={"rt": level})["severity"] == 0
        assert fighter(hp=points)["rt"] == level


def test_the_steps_of_a_multiplier():
    steps = {"1/10": -6, "1/5": -4, "1/4": -4, "1/3": -3, "1/2": -2, "3/2": 1, "2": 2, "3": 3}
    steps |= {"1": 0, "4": 4, "10": 6}
    assert {by: at(0, overrule={"multiplier": by})["severity"] for by in steps} == steps
    assert [at(0, vulnerability=by)["severity"] for by in (2, 3, 4)] == [2, 3, 4]
    assert [at(0, {}, {"damage_reduction": by})["severity"] for by in (2, 3, 4)] == [-2, -3, -4]


@pytest.mark.parametrize(
    ("damage", "ep", "potential"),
    [
        ("7 cut", 6, 3),  # 7½ ÷ 1½ is 5, which reads 2, and +1
        ("10 cut", 3, 5),  # 13½ ÷ 1½ is 9
        ("9 cut", 3, 4),  # 12 ÷ 1½ is 8
        ("2 imp", 1, 0),  # 3 ÷ 2 is 1, which reads −2, and +2
        ("4 pi-", 3, 1),  # 3½ ÷ ½ is 7, which reads 3, and −2
        ("10 imp", 9, 4),  # the blunt 9 reads 4, and so does 11 ÷ 2 with +2
        ("5 imp", 4, 3),  # 6 ÷ 2 is 3, which reads 1, and +2
        ("20 cut", 19, 6),
        ("38 pi-", 37, 8),  # the blunt 37 reads 8; 75 reads 9, and −2
    ],
)
def test_the_highest_reading_of_the_parts_counts(damage, ep, potential):
    assert calc(damage, target={"rt": 4, "armor": [{"ep": ep}]})["severity"] == potential - 4


def test_the_severity_die_is_rolled_if_it_is_not_given():
    found = {at(0, {"severity_die": True})["severity"] for _ in range(30)}
    assert found == {-1, 0, 1}


def test_what_toughness_leaves_reads_as_at_least_1():
    assert calc("1 imp", target={"toughness": 1})["severity"] == -2 + 2 - 4


@pytest.mark.parametrize(
    ("severity", "state", "shock", "pain"),
    [
        (-6, "Scratch −6", -1, "mild"),
        (-5, "Minor −5", -1, "mild"),
        (-4, "Minor −4", -2, "moderate"),
        (-3, "Minor −3", -3, "moderate"),
        (-2, "Major −2", -4, "severe"),
        (-1, "Reeling −1", -4, "terrible"),
        (0, "Crippled 0", -4, "agony"),
        (1, "Crippled +1", -4, "agony"),
        (2, "Mortal +2", -4, "agony"),
        (3, "Mortal +3", -4, "agony"),
        (4, "Fatal +4", -4, "agony"),
        (5, "Fatal +5", -4, "agony"),
    ],
)
def test_the_severity_table(severity, state, shock, pain):
    assert pick(at(severity), "severity", "shock", "killed") == (severity, shock, severity >= 4)
    hero = fighter(traits=["unkillable"]).suffer(severity).answer("pain", 11)
    assert (hero["state"][0], hero.wound()["pain"]) == (state, pain)
    assert hero.state_grade() == hero.wound_grade() == (state, severity)


def test_the_ends_of_the_table():
    assert [at(severity)["severity"] for severity in (-7, -6, 6, 7)] == [None, -6, 6, 6]
    assert pick(at(-7), "shock", "rolls") == (0, [])
    unkillable = {"traits": ["unkillable"]}
    assert [at(severity, {}, unkillable)["killed"] for severity in (5, 6)] == [False, True]
    assert [fighter().suffer(severity).severity() for severity in (-7, -6)] == [None, -6]


def test_those_with_a_fatal_wound_already_owe_nothing():
    found = [owed(at(-6, {}, {"wounds": {"skull": worst}})) for worst in (3, 4)]
    assert found == [[("pain", 10)], []]


def test_a_diffuse_target_is_capped_except_by_an_area():
    caps = {"50 imp": -5, "50 pi-": -5, "50 cut": -4, "50 burn": -4, "1 cr": -6, "50 burn ex": 4}
    target = {"traits": ["diffuse"]}
    assert {damage: calc(damage, {}, target)["severity"] for damage in caps} == caps
    assert calc("50 burn", {}, target, area=True)["severity"] == 4


@pytest.mark.parametrize(
    ("location", "bonus", "traits", "crippled_at", "destroyed_at", "cap"),
    [
        ("left_arm", 2, [], -2, 0, 0),
        ("left_leg", 3, [], -2, 0, 0),
        ("left_hand", 2, [], -2, 0, 0),
        ("left_foot", 3, [], -3, -1, -1),
        ("left_arm", 2, ["unbreakable_bones"], 0, 99, 0),
        ("left_hand", 3, ["unbreakable_bones"], -1, 99, -1),
        ("left_arm", 2, ["diffuse"], 99, 99, 0),
        ("torso", 2, [], 99, 99, 6),
    ],
)
def test_crippling_and_destroying_a_part(location, bonus, traits, crippled_at, destroyed_at, cap):
    for severity in range(-4, 2):
        rules, target = {"extremity_bonus": bonus}, {"traits": traits}
        result = at(severity, rules, target, location=location, area=True)
        assert pick(result, "severity", "crippled", "destroyed") == (
            min(severity, cap),
            severity >= crippled_at,
            severity >= destroyed_at,
        )


def test_any_wound_cripples_an_eye():
    def crippled(rt, *traits):
        return calc("1 tox", {}, {"rt": rt, "traits": traits}, location="eye")["crippled"]

    assert [crippled(4), crippled(5), crippled(4, "diffuse")] == [True, False, False]


def test_each_location_keeps_its_worst_and_the_state_is_the_worst_of_all():
    hero = fighter({"accumulation": "off"}).suffer(-3).suffer(-4).suffer(-5, "face")
    assert (hero.severity(), hero.severity("face"), hero["state"]) == (-3, -5, ["Minor −3"])
    assert hero.wound_grade("skull") is None
    assert hero.suffer(-2).severity() == -2


def test_from_reeling_up_move_and_dodge_are_halved():
    heroes = [fighter(dodge=9, move=5).suffer(severity) for severity in (-2, -1, 0)]
    assert [pick(hero, "dodge", "move") for hero in heroes] == [(9, 5), (5, 3), (5, 3)]


@pytest.mark.parametrize(
    ("rules", "wounds", "location", "severity", "target"),
    [
        ({}, {"torso": -2}, "torso", -6, None),
        ({}, {"torso": -2}, "torso", -5, 15),
        ({}, {"torso": -2}, "torso", -2, 12),
        ({}, {"torso": -2}, "torso", -1, None),
        ({}, {"torso": 2}, "torso", 1, 9),
        ({}, {"face": -2}, "torso", -3, None),
        ({"flat_accumulation": True}, {"torso": -2}, "torso", -3, 10),
        ({"accumulation": "off"}, {"torso": -2}, "torso", -3, None),
        ({"accumulation": "body"}, {"face": -2}, "torso", -3, 13),
        ({"accumulation": "body"}, {"left_arm": -2}, "torso", -3, None),
        ({"accumulation": "body"}, {"torso": -2}, "left_arm", -3, None),
        ({"accumulation": "body"}, {"left_arm": -2}, "left_arm", -3, 13),
    ],
)
def test_when_a_wound_calls_for_accumulation(rules, wounds, location, severity, target):
    result = at(severity, rules, {"wounds": wounds}, location=location)
    assert dict(owed(result)).get("accumulation") == target


@pytest.mark.parametrize(
    ("location", "old", "total", "new", "loss"),
    [
        ("torso", -3, 14, -3, None),
        ("torso", -3, 15, -2, None),
        ("left_arm", -3, 15, -2, "crippled"),
        ("left_arm", -1, 15, 0, "destroyed"),
        ("left_arm", 0, 15, 0, "destroyed"),
    ],
)
def test_a_failed_accumulation_raises_the_old_wound_by_1(location, old, total, new, loss):
    hero = fighter().set_wound(old, location).suffer(-4, location).answer("accumulation", total)
    assert pick(hero.wound(location), "severity", "loss_of_use") == (new, loss)


@pytest.mark.parametrize(("face", "after"), [(-2, (-1, -3, -3)), (-3, (-3, -2, -3))])
def test_under_body_the_worst_wound_worsens_and_on_a_tie_the_one_hit(face, after):
    hero = fighter({"accumulation": "body"}).set_wound(face, "face").set_wound(-3)
    hero.set_wound(-3, "vitals").suffer(-4).answer("accumulation", 15)
    assert tuple(map(hero.severity, ("face", "torso", "vitals"))) == after


def test_a_worsened_wound_stuns_as_the_hit_that_worsened_it():
    for damage, knockdown in (("1 tox", 10), ("1 burn", 0)):
        hero = fighter().set_wound(-3, "skull").hit(damage, "skull", overrule={"severity": -4})
        assert dict(hero.answer("accumulation", 15).owed)["knockdown"] == knockdown


@pytest.mark.parametrize(
    ("severity", "failed", "passed"), [(-6, -1, 0), (-4, -2, -1), (-2, -4, -2), (-1, -6, -4)]
)
def test_a_passed_pain_roll_makes_the_pain_a_grade_milder(severity, failed, passed):
    heroes = [fighter({"pain_rule": "pain"}).suffer(severity) for _ in range(2)]
    assert heroes[0].answer("pain", 11)["penalty"] == failed
    assert heroes[1].answer("pain", 10)["penalty"] == passed


@pytest.mark.parametrize(
    ("traits", "penalties"),
    [
        ([], [-1, -2, -4, -6]),
        (["high_pain_threshold"], [0, -1, -2, -3]),
        (["low_pain_threshold"], [-2, -4, -8, -12]),
    ],
)
def test_the_penalty_of_each_grade_of_pain(traits, penalties):
    heroes = [fighter({"pain_rule": "pain"}, traits=traits).suffer(one) for one in (-6, -4, -2, -1)]
    assert [hero.answer("pain", 17)["penalty"] for hero in heroes] == penalties


@pytest.mark.parametrize(("rule", "penalty"), [("both", -3), ("shock", -3), ("pain", -2)])
def test_the_pain_rule(rule, penalty):
    hero = fighter({"pain_rule": rule}).suffer(-3)
    assert ("pain" in dict(hero.owed)) == (rule != "shock")
    assert hero.set_wound(-3, pain=2)["penalty"] == penalty
    assert hero.set(end_shock=True)["penalty"] == (0 if rule == "shock" else -2)


def test_the_worst_pain_holds_until_the_fight_ends():
    hero = fighter().suffer(-1).answer("pain", 11).suffer(-6, "face").pass_all()
    assert hero["penalty"] == -6
    assert hero.do(EndFight())["penalty"] == 0


def test_concentration_lifts_pain_but_not_agony_until_the_next_wound():
    hero = fighter({"pain_rule": "pain"}).suffer(-1).answer("pain", 11).set(gain=["pain_mastered"])
    assert (hero["penalty"], hero.reasons("penalty")) == (0, [])
    assert hero.suffer(-6)["penalty"] == -6
    hero = fighter(traits=["high_pain_threshold"]).suffer(0).answer("pain", 17)
    assert hero.set(gain=["pain_mastered"])["penalty"] == -3


@pytest.mark.parametrize(
    ("traits", "damage", "location", "shock"),
    [
        (["high_pain_threshold"], "3 cr", "torso", 0),
        (["low_pain_threshold"], "3 cr", "torso", -6),
        (["tender_groin"], "3 cr", "groin", -6),
        (["tender_groin"], "3 burn", "groin", -3),
        (["tender_groin"], "3 cr", "torso", -3),
        (["tender_groin", "no_vitals"], "3 cr", "groin", -3),
        ([], "3 cr", "groin", -3),
        (["tender_groin", "low_pain_threshold"], "3 cr", "groin", -8),
    ],
)
@pytest.mark.parametrize("injury", ["conditional", "hit_points"])
def test_what_doubles_shock(injury, traits, damage, location, shock):
    assert calc(damage, {"injury": injury}, {"traits": traits}, location=location)["shock"] == shock


def test_a_wound_set_by_hand():
    hero = fighter().set_wound(-2, "left_arm")
    assert pick(hero.wound("left_arm"), "severity", "loss_of_use") == (-2, "crippled")
    assert hero.set_wound(None, "left_arm")["wounds"] == {}
    for size, written in ((-7, "−7"), (7, r"\+7")):
        with pytest.raises(InputError, match=rf"^A severity is from −6 to \+6, not {written}$"):
            hero.set_wound(size)
