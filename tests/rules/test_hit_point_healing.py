"""Hit points coming back: which wound heals, First Aid, rest and Regeneration."""

import pytest
from records import BY_HP, ann, injured, injuries, parts, place

from tracker.errors import InputError
from tracker.model.result import Regain
from tracker.model.roll import Outcome
from tracker.rules.injury import injury_system
from tracker.rules.injury.hit_point_healing import by_treatment
from tracker.text import DAY, HOUR, MINUTE

SYSTEM = injury_system(BY_HP)
TORSO = place("torso")
SUCCESS, TRIUMPH = Outcome(True, 0), Outcome(True, 8, True)
FAILURE, BOTCH = Outcome(False, -1), Outcome(False, -6, True)


@pytest.mark.parametrize(
    ("hp", "chosen", "left", "drained"),
    [
        (1, None, {"face": 3, "torso": 5, "left_arm": 1}, 2),
        (2, None, {"face": 3, "torso": 5}, 2),
        (6, None, {"torso": 4}, 2),
        (10, None, {}, 2),
        (11, None, {}, 1),
        (13, None, {}, 0),
        (4, "torso", {"face": 3, "torso": 1, "left_arm": 2}, 2),
        (6, "torso", {"face": 3, "left_arm": 1}, 2),
        (1, "neck", {"face": 3, "torso": 5, "left_arm": 1}, 2),
    ],
)
def test_the_chosen_wound_heals_first_then_the_lightest_then_blood_loss(hp, chosen, left, drained):
    hurt = ann(wounds=injured(face=3, torso=5, left_arm=2), hp_drained=2)
    healed = SYSTEM.heal(hurt, hp, place(chosen))
    assert (injuries(healed), healed.hp_drained) == (left, drained)


@pytest.mark.parametrize(
    ("hp", "chosen", "left"),
    [
        (2, None, {"torso": 3, "left_arm": 1, "left_leg": 2}),
        (2, "torso", {"torso": 3, "left_arm": 3, "left_leg": 4}),
        (2, "left_arm", {"torso": 5, "left_arm": 1, "left_leg": 4}),
        (4, "left_arm", {"torso": 4, "left_leg": 4}),
    ],
)
def test_independent_parts_heal_on_their_own_hp(hp, chosen, left):
    hurt = ann(traits=["independent_body_parts"], wounds=injured(torso=5, left_arm=3, left_leg=4))
    assert injuries(SYSTEM.heal(hurt, hp, place(chosen))) == left


@pytest.mark.parametrize(
    ("hp", "regenerated", "by_other_means"),
    [(1, (4, 2), (4, 1)), (2, (3, 2), (3, 0)), (3, (2, 2), (2, 0)), (4, (2, 2), (1, 0))],
)
def test_other_healing_goes_first_to_what_cannot_regenerate(hp, regenerated, by_other_means):
    hurt = ann(wounds={"torso": {"injury": 5, "barred_injury": 2}})
    found = [
        who.wound("torso") for who in (SYSTEM.regenerate(hurt, hp), SYSTEM.heal(hurt, hp, None))
    ]
    assert [(one.injury, one.barred_injury) for one in found] == [regenerated, by_other_means]


@pytest.mark.parametrize(
    ("traits", "crippling", "works_from"),
    [
        ([], "fresh", 99),
        ([], "temporary", 7),
        ([], "lasting", 99),
        (["machine"], "fresh", 6),
        (["machine"], "destroyed", 99),
    ],
)
def test_a_part_works_again_once_repaired_or_at_full_hp(traits, crippling, works_from):
    wounds = {"left_arm": {"injury": 6, "crippling": crippling}, **injured(torso=1)}
    for hp in (5, 6, 7):
        healed = SYSTEM.heal(ann(traits=traits, wounds=wounds), hp, place("left_arm"))
        assert healed.wound("left_arm").crippling == (None if hp >= works_from else crippling)


@pytest.mark.parametrize(("hp", "point"), [(5, 1), (19, 1), (20, 2), (39, 3)])
def test_aid_rest_and_regeneration_grow_with_hp(hp, point):
    hurt = ann(hp=hp, wounds=injured(torso=15))
    bandaged = SYSTEM.bandaged(hurt)
    assert injuries(bandaged) == {"torso": 15 - point}
    assert SYSTEM.bandaged(bandaged) == bandaged
    assert injuries(SYSTEM.healed_by_first_aid(hurt, 3)) == {"torso": 15 - 3 * point}
    assert injuries(SYSTEM.regenerate(hurt, 2)) == {"torso": 15 - 2 * point}
    assert SYSTEM.rest_check(hurt).on == {"success": (Regain(hp=point),)}


@pytest.mark.parametrize(("total", "healed"), [(-2, 1), (0, 1), (1, 1), (2, 2), (4, 4)])
def test_first_aid_includes_the_bandages_point_and_heals_at_least_1(total, healed):
    hurt = ann(wounds=injured(torso=8))
    expected = ann(wounds=injured(torso=8 - healed), is_bandaged=True)
    assert SYSTEM.healed_by_first_aid(hurt, total) == expected
    assert SYSTEM.healed_by_first_aid(SYSTEM.bandaged(hurt), total) == expected


@pytest.mark.parametrize(
    ("levels", "dice", "most"),
    [
        ((0, 1), "1d-4", 2),
        ((2, 3), "1d-3", 3),
        ((4, 5), "1d-2", 4),
        ((6, 7), "1d-1", 5),
        ((8,), "1d", 6),
        ((9, 12), "1d+1", 7),
    ],
)
def test_treatment_by_tech_level(levels, dice, most):
    hurt = ann(wounds={"torso": {"injury": 9, "bleeding": {}}})
    for level in levels:
        patient, lost, (roll,) = by_treatment(hurt, SUCCESS, BY_HP.but(tech_level=level))
        assert (patient, lost) == (ann(wounds=injured(torso=9), is_treated=True), 0)
        assert (roll.kind, str(roll.dice)) == ("healing", dice)
        patient, lost, owed = by_treatment(hurt, TRIUMPH, BY_HP.but(tech_level=level))
        assert (injuries(patient), lost, owed) == ({"torso": 9 - most}, 0, ())


@pytest.mark.parametrize(("outcome", "lost"), [(FAILURE, 0), (BOTCH, 2)])
def test_failed_treatment_stops_no_bleeding_and_cannot_be_tried_again(outcome, lost):
    hurt = ann(wounds={"torso": {"injury": 5, "bleeding": {}}})
    tried = hurt.but(is_treated=True)
    assert SYSTEM.treat(hurt, None, outcome) == (tried, lost, ())
    assert SYSTEM.treat(tried, None, TRIUMPH) == (tried, 0, ())


@pytest.mark.parametrize(("injury", "left", "rolls"), [(1, {}, 0), (2, {"torso": 2}, 1)])
def test_the_dice_of_treatment_are_asked_for_only_if_they_matter(injury, left, rolls):
    patient, _, owed = SYSTEM.treat(ann(wounds=injured(torso=injury)), None, SUCCESS)
    assert (injuries(patient), len(owed)) == (left, rolls)


def test_a_bandage_needs_bleeding_or_a_fresh_wound():
    bleeding = {"torso": {"injury": 2, "bleeding": {}}}
    for patient in (ann(wounds=injured(torso=1)), ann(wounds=bleeding, is_bandaged=True)):
        check = SYSTEM.bandage_check(patient, TORSO, 13)
        assert (check.kind, parts(check.terms)) == ("bandage", [("first_aid", 13)])
    for patient in (ann(), ann(wounds=injured(torso=1), is_bandaged=True)):
        with pytest.raises(InputError, match="Ann is not bleeding"):
            SYSTEM.bandage_check(patient, TORSO, 13)


def test_treatment_needs_lost_hp_and_is_given_once():
    for patient in (ann(wounds=injured(torso=1)), ann(hp_drained=1)):
        check = SYSTEM.treat_check(patient, TORSO, 13)
        assert (check.kind, parts(check.terms)) == ("treat", [("first_aid", 13)])
        with pytest.raises(InputError, match="Ann has been treated once"):
            SYSTEM.treat_check(patient.but(is_treated=True), TORSO, 13)
    with pytest.raises(InputError, match="Ann has lost no HP"):
        SYSTEM.treat_check(ann(), TORSO, 13)


@pytest.mark.parametrize(("left", "penalty"), [(-29, 0), (-30, -2), (-39, -2), (-40, -4)])
def test_surgery_is_harder_at_3_and_4_times_hp_below_0(left, penalty):
    check = SYSTEM.stabilize_check(ann(hp_drained=10 - left, traits=["fit"]), 14)
    harder = [("hp_left", penalty, left)] if penalty else []
    assert (check.kind, parts(check.terms)) == ("stabilize", [("surgery", 14), *harder])


@pytest.mark.parametrize(
    ("fields", "helps", "regained"),
    [
        ({}, [], 1),
        ({"conditions": ["under_care"]}, [("physician", 1)], 1),
        ({"traits": ["rapid_healing"]}, [("trait", 5, "Rapid Healing")], 1),
        ({"traits": ["very_rapid_healing"]}, [("trait", 5, "Rapid Healing")], 2),
    ],
)
def test_the_roll_for_a_day_of_rest(fields, helps, regained):
    check = SYSTEM.rest_check(ann(wounds=injured(torso=3), **fields))
    assert parts(check.terms) == [("ht", 10), *helps]
    assert check.on == {"success": (Regain(hp=regained),)}
    assert SYSTEM.rest_check(ann(**fields)) is None


BURNED = {"torso": {"injury": 3, "barred_injury": 1}}


@pytest.mark.parametrize(
    ("fields", "location", "seconds"),
    [
        ({}, None, None),
        # HT 10 succeeds on half the days.
        ({"wounds": injured(torso=3, face=1)}, None, 8 * DAY),
        ({"wounds": injured(torso=3, face=1)}, "torso", 8 * DAY),
        ({"wounds": injured(torso=3, face=1)}, "face", 2 * DAY),
        ({"wounds": injured(torso=4), "hp": 20}, None, 4 * DAY),
        ({"hp_drained": 3}, None, 3 * DAY),
        ({"hp_drained": 3, "wounds": injured(torso=1)}, None, 3 * DAY),
        ({"hp_drained": 3, "wounds": injured(torso=1)}, "torso", 2 * DAY),
        ({"hp_drained": 3, "regeneration": "slow"}, None, DAY),
        ({"hp_drained": 3, "traits": ["unhealing"]}, None, None),
        ({"wounds": injured(torso=5), "regeneration": "slow"}, None, 2 * DAY),
        ({"wounds": injured(torso=3), "traits": ["unhealing"]}, None, None),
        ({"wounds": BURNED, "regeneration": "fast"}, None, 2 * DAY),
        ({"wounds": BURNED, "regeneration": "fast", "traits": ["unhealing"]}, None, None),
    ],
)
def test_the_average_time_to_heal(fields, location, seconds):
    assert SYSTEM.seconds_to_heal(ann(**fields), place(location)) == seconds


@pytest.mark.parametrize(
    ("rate", "seconds"),
    [
        ("slow", 240 * HOUR),
        ("regular", 20 * HOUR),
        ("fast", 20 * MINUTE),
        ("very_fast", 20),
        ("extreme", 2),
    ],
)
def test_the_time_to_regenerate_20_points(rate, seconds):
    for hp, injury in ((10, 20), (20, 40)):
        hurt = ann(hp=hp, wounds=injured(torso=injury), regeneration=rate, traits=["unhealing"])
        assert SYSTEM.seconds_to_heal(hurt, None) == seconds
