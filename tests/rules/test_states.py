"""What each injury system makes of a state: its words, its card, waking and crippling."""

from fractions import Fraction

import pytest
from records import BY_HP, BY_SEVERITY, ann, injured, place, wounded
from support import HP, calc

from tracker.rules.injury import injury_system
from tracker.rules.injury.interface import Waking

SEVERITY, HIT_POINTS = injury_system(BY_SEVERITY), injury_system(BY_HP)


@pytest.mark.parametrize(
    ("left", "state"),
    [
        (11, ("Damaged", -5)),
        (5, ("Badly damaged", -2)),
        (1, ("Reeling", -1)),
        (0, ("Failing", 0)),
        (-11, ("Failing", 0)),
        (-12, ("Breaking up", 2)),
    ],
)
def test_the_states_of_a_machine_of_12_hp(left, state):
    assert HIT_POINTS.state(ann(hp=12, hp_drained=12 - left, traits=["machine"])) == state


@pytest.mark.parametrize(
    ("system", "wounds", "waking"),
    [
        (HIT_POINTS, injured(torso=9), Waking.AFTER_A_QUARTER_HOUR),
        (HIT_POINTS, injured(torso=10), Waking.ON_AN_HOURLY_ROLL),
        (HIT_POINTS, injured(torso=19), Waking.ON_AN_HOURLY_ROLL),
        (HIT_POINTS, injured(torso=20), Waking.ON_ONE_LAST_ROLL),
        (SEVERITY, wounded(torso=-1), Waking.AFTER_A_QUARTER_HOUR),
        (SEVERITY, wounded(torso=0), Waking.ON_AN_HOURLY_ROLL),
        (SEVERITY, wounded(torso=3), Waking.ON_AN_HOURLY_ROLL),
    ],
)
def test_how_the_unconscious_wake(system, wounds, waking):
    assert system.waking(ann(wounds=wounds)) is waking


def test_a_wounds_size_is_written_with_its_sign():
    who = ann(wounds={"torso": {"severity": 2, "injury": 19}})
    for system, written in ((SEVERITY, "+2"), (HIT_POINTS, "−19")):
        assert [system.written_size(who.wound(at)) for at in ("torso", "face")] == [written, ""]


def card(**fields):
    return [
        (
            row.grade,
            row.when,
            row.harm.shock and row.harm.shock.points,
            [(check.kind, check.target) for check in row.harm.checks],
        )
        for row in HIT_POINTS.thresholds(ann(**fields))
    ]


def test_the_card_of_12_hp():
    wound, near_death = ("Wound", -5), ("Near death", 2)
    assert card(hp=12)[:-1] == [
        (wound, "1 in one hit", 1, []),
        (wound, "2 in one hit", 2, []),
        (wound, "3 in one hit", 3, []),
        (wound, "4–6 in one hit", 4, []),
        (("Major wound", -2), "7 or more in one hit", 4, [("knockdown", 10)]),
        (("Reeling", -1), "at 3 HP", None, []),
        (("Collapsing", 0), "at 0 HP", None, [("consciousness", 10)]),
        (near_death, "at −12 HP", None, [("death", 10), ("consciousness", 9)]),
        (near_death, "at −24 HP", None, [("death", 10), ("consciousness", 8)]),
        (near_death, "at −36 HP", None, [("death", 10), ("consciousness", 7)]),
        (near_death, "at −48 HP", None, [("death", 10), ("consciousness", 6)]),
    ]
    rows = HIT_POINTS.thresholds(ann(hp=12))
    assert [row.when for row in rows if row.harm.killed] == ["at −60 HP"]


@pytest.mark.parametrize(
    ("hp", "shocks", "reeling"),
    [
        (4, {"1": 1, "2": 2, "3 or more": 3}, 1),
        (13, {"1": 1, "2": 2, "3": 3, "4–6": 4, "7 or more": 4}, 4),
        (20, {"1": None, "2–3": 1, "4–5": 2, "6–7": 3, "8–10": 4, "11 or more": 4}, 6),
    ],
)
def test_the_cards_rows_go_by_hp(hp, shocks, reeling):
    rows = [(when, shock) for _, when, shock, _ in card(hp=hp)]
    hits = [(f"{size} in one hit", shock) for size, shock in shocks.items()]
    assert rows[: len(hits) + 1] == [*hits, (f"at {reeling} HP", None)]


def test_the_card_of_rt_4():
    rows = {row.grade.level: row for row in SEVERITY.thresholds(ann())}
    assert [(rows[level].when, rows[level].time_to_heal) for level in range(-6, 7)] == [
        ("1", "1 d"),
        ("by steps only", "1½ d"),
        ("2", "2 d"),
        ("3", "5 d"),
        ("4–6", "7 d"),
        ("7–8", "10 d"),
        ("9–12", "14 d"),
        ("13–18", "21 d"),
        ("19–24", "35 d"),
        ("25–36", "49 d"),
        ("37–60", "70 d"),
        ("61–84", "105 d"),
        ("85 or more", "never"),
    ]


def test_the_card_lists_damage_that_only_a_multiplier_makes_a_wound():
    """HP 50 is RT 8, and no location adds more than 4 steps."""
    rows = [row for row in SEVERITY.thresholds(ann(hp=50)) if row.grade.level is None]
    assert [(row.grade.label, row.when) for row in rows] == [
        ("No wound (severity −10)", "1"),
        ("No wound (severity −8)", "2"),
        ("No wound (severity −7)", "3"),
    ]


@pytest.mark.parametrize(
    ("multiplier", "weakness", "reduction", "times", "steps"),
    [("3/2", 1, 1, "×1½", "+1"), ("2", 3, 1, "×6", "+5"), ("1", 1, 3, "×1/3", "−3")],
)
def test_a_cards_multiplier_takes_in_the_traits(multiplier, weakness, reduction, times, steps):
    given = Fraction(multiplier), weakness, reduction
    assert [one.multiplier_on_card(*given) for one in (HIT_POINTS, SEVERITY)] == [times, steps]


@pytest.mark.parametrize(
    ("traits", "location", "injury", "severity"),
    [
        ([], "left_arm", 7, -2),
        ([], "left_hand", 5, -2),
        ([], "eye", 2, -6),
        ([], "neck", None, None),
        (["unbreakable_bones"], "left_arm", 14, 0),
        (["independent_body_parts"], "left_arm", 6, -2),
        (["independent_body_parts", "unbreakable_bones"], "left_arm", 12, 0),
        (["diffuse"], "left_arm", None, None),
        (["machine"], "neck", 7, -2),
        (["machine"], "torso", None, None),
        (["machine", "unbreakable_bones"], "left_arm", 7, -2),
    ],
)
def test_the_least_that_cripples_at_12_hp(traits, location, injury, severity):
    given = ann(hp=12, traits=traits).sheet, place(location)
    assert [one.least_to_cripple(*given) for one in (HIT_POINTS, SEVERITY)] == [injury, severity]


@pytest.mark.parametrize(("rules", "major"), [({}, 4), (HP, 7)])
def test_a_major_wound_knocks_out_a_machines_system(rules, major):
    machine = {"hp": 12, "traits": ["machine"]}
    found = [calc(f"{one} burn", rules, machine, location="neck") for one in (major - 1, major)]
    assert [result["crippled"] for result in found] == [False, True]
