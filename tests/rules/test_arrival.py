"""Wounds that were not dealt here: a newcomer's, and those of the other injury system."""

import pytest
from records import BY_HP, BY_SEVERITY, SWARM, ann, injured, injuries, wounded

from tracker.rules.arrival import arriving, carried_over, rolls_left_behind
from tracker.rules.injury import injury_system
from tracker.text import MINUTE

BOTH = pytest.mark.parametrize("rules", [BY_SEVERITY, BY_HP])


def severities(who):
    return {place: wound.severity for place, wound in who.wounds.items()}


def to_hp(who):
    return carried_over(who, BY_SEVERITY, BY_HP)


def to_severity(who):
    return carried_over(who, BY_HP, BY_SEVERITY)


def test_a_newcomers_wounds_are_read_in_the_encounters_measure():
    """At HP 10, 4 points are severity −2 and 3 points are −3."""
    assert severities(arriving(ann(), {"face": -3}, 4, BY_SEVERITY)) == {"face": -3, "torso": -2}
    assert injuries(arriving(ann(), {"face": -3}, 4, BY_HP)) == {"face": 3, "torso": 4}


@BOTH
@pytest.mark.parametrize(
    ("given", "hp_lost", "dead"),
    [({"neck": 3}, 0, False), ({"neck": 4}, 0, True), ({}, 59, False), ({}, 60, True)],
)
def test_what_is_fatal_in_either_measure_arrives_dead(rules, given, hp_lost, dead):
    assert arriving(ann(), given, hp_lost, rules).is_dead == dead


@BOTH
@pytest.mark.parametrize(
    ("fp", "lost", "conditions", "posture"),
    [
        (10, 19, set(), "standing"),
        (10, 20, {"unconscious", "too_tired_to_act"}, "prone"),
        (0, 0, set(), "standing"),
    ],
)
def test_one_at_minus_fp_arrives_unconscious(rules, fp, lost, conditions, posture):
    who = arriving(ann(fp=fp, fp_lost=lost), {}, 0, rules)
    assert (who.conditions, who.posture) == (conditions, posture)


@BOTH
def test_what_follows_from_a_wound_follows_on_arrival(rules):
    assert arriving(ann(traits=SWARM), {}, 10, rules).conditions == {"dispersed"}
    assert arriving(ann(), {}, 10, rules.but(foes_quit="crippled")).conditions == {"yielded"}
    assert arriving(ann(), {"left_leg": -2}, 0, rules).posture == "prone"
    assert arriving(ann(posture="sitting"), {}, 0, rules).posture == "sitting"


def test_only_a_change_of_system_converts_wounds_or_drops_rolls():
    hurt, other = ann(wounds=injured(torso=4)), BY_SEVERITY.but(bleeding=False)
    assert carried_over(hurt, BY_SEVERITY, other) == hurt
    assert rolls_left_behind(BY_SEVERITY, other) == ()
    deadly = {"death", "survival"}
    assert set(rolls_left_behind(BY_SEVERITY, BY_HP)) == deadly | {"accumulation", "pain"}
    assert set(rolls_left_behind(BY_HP, BY_SEVERITY)) == deadly | {"rest", "crippling", "healing"}


@pytest.mark.parametrize(("injury", "dying"), [(18, False), (19, True)])
def test_dying_starts_at_severity_2(injury, dying):
    assert bool(to_severity(ann(wounds=injured(torso=injury))).dying) == dying
    for fields in ({"traits": ["machine"]}, {"traits": ["unkillable"]}, {"conditions": ["dead"]}):
        assert to_severity(ann(wounds=injured(torso=injury), **fields)).dying is None


def test_under_hit_points_dying_goes_on_only_at_minus_hp_and_never_starts():
    """Severity 2 is 19 points, and severity 3 is 25."""
    assert to_hp(ann(wounds=wounded(torso=2), dying={})).dying is None
    dying = to_hp(ann(wounds=wounded(torso=3), dying={}))
    assert (dying.dying.seconds, dying.conditions) == (30 * MINUTE, set())
    assert to_hp(ann(wounds=wounded(torso=1, neck=1))).dying is None


def test_surgery_holds_through_a_change_of_system():
    there = to_hp(ann(wounds=wounded(torso=3)))
    assert (there.dying, there.conditions) == (None, {"stabilized"})
    back = to_severity(there)
    assert (back.dying, back.conditions) == (None, set())
    assert to_severity(there.but(dying={}, effects=[])).dying
    assert to_hp(ann(wounds=wounded(torso=2))).conditions == set()


@pytest.mark.parametrize(
    ("rules", "fields", "stabilized"),
    [
        (BY_SEVERITY, {"wounds": wounded(torso=2)}, True),
        (BY_SEVERITY, {"wounds": wounded(torso=1)}, False),
        (BY_SEVERITY, {"wounds": wounded(torso=2), "dying": {}}, False),
        (BY_SEVERITY, {"wounds": wounded(torso=2), "conditions": ["dead"]}, False),
        (BY_SEVERITY, {"wounds": wounded(torso=2), "traits": ["machine"]}, False),
        (BY_HP, {"conditions": ["stabilized"]}, True),
        (BY_HP, {"conditions": ["stabilized"], "dying": {}}, False),
        (BY_HP, {}, False),
    ],
)
def test_who_counts_as_stabilized(rules, fields, stabilized):
    assert injury_system(rules).is_stabilized(ann(**fields)) == stabilized


@pytest.mark.parametrize(
    ("drained", "given", "left", "still_drained"),
    [
        (9, wounded(torso=3, neck=3), {"torso": 25, "neck": 25}, 9),
        (10, wounded(torso=3, neck=3), {"torso": 25, "neck": 25}, 9),
        (2, wounded(torso=3, neck=2, face=2), {"torso": 21, "neck": 19, "face": 19}, 0),
    ],
)
def test_the_living_stop_short_of_minus_5_times_hp(drained, given, left, still_drained):
    who = to_hp(ann(wounds=given, hp_drained=drained))
    assert (injuries(who), who.hp_drained) == (left, still_drained)


def test_stopping_short_loses_no_wound_and_spares_only_the_living():
    given = wounded(torso=3, neck=3, face=3, groin=3)
    assert sorted(injuries(to_hp(ann(wounds=given))).values()) == [1, 8, 25, 25]
    assert sum(injuries(to_hp(ann(wounds=given, conditions=["dead"]))).values()) == 100


@pytest.mark.parametrize(("fields", "most"), [({}, 3), ({"traits": SWARM}, 1)])
def test_the_living_stop_short_of_a_fatal_severity(fields, most):
    for wounds in (injured(torso=50), wounded(torso=most + 1), wounded(torso=most)):
        assert severities(to_severity(ann(wounds=wounds, **fields))) == {"torso": most}
    dead = ann(wounds=wounded(torso=5), conditions=["dead"], **fields)
    assert severities(to_severity(dead)) == {"torso": 5}


@pytest.mark.parametrize("barred", [False, True])
def test_what_cannot_regenerate_stays_so(barred):
    there = to_hp(ann(wounds={"torso": {"severity": -2, "is_barred": barred}}))
    assert there.wound("torso").barred_injury == (4 if barred else 0)
    hurt = ann(wounds={"torso": {"injury": 5, "barred_injury": 2 * barred}})
    assert to_severity(hurt).wound("torso").is_barred == barred
    back = to_hp(to_severity(hurt)).wound("torso")
    assert (back.injury, back.barred_injury) == (5, 2 * barred)
