"""Defenses, Move and the penalty term by term, and how maneuvers and tactics run out."""

import pytest
from records import BY_HP, BY_SEVERITY, SWARM, ann, parts

from tracker.model.tactics import Tactics
from tracker.model.vocabulary import Stat
from tracker.rules import lasting, status
from tracker.rules.modifiers import can_retreat

AGONY = {"torso": {"severity": 0, "pain": 5}}
SLOWED = {"name": "Slowed", "modifiers": {"move": -9}}


@pytest.mark.parametrize(
    ("fields", "terms"),
    [
        ({"traits": ["combat_reflexes"]}, [("combat_reflexes", 1)]),
        ({"posture": "kneeling"}, [("posture", -2, "kneeling")]),
        ({"conditions": ["stunned"]}, [("stunned", -4)]),
        ({"effects": ["dazed"]}, [("effect", -4, "Dazed")]),
        ({"conditions": ["retreating"]}, [("retreat", 3)]),
        ({"maneuver": "all_out_dodge"}, [("all_out_defense", 2)]),
        ({"fp_lost": 6}, []),
        ({"fp_lost": 7}, [("very_tired", -4)]),
        ({"db": 2, "wounds": {"left_arm": {"crippling": "fresh"}}}, [("no_shield", -2)]),
        ({"wounds": AGONY}, [("reeling", -4), ("agony", -4)]),
        ({"wounds": AGONY, "fp_lost": 7}, [("reeling", -4), ("very_tired", -2), ("agony", -4)]),
        ({"wounds": AGONY, "conditions": ["stunned"]}, [("reeling", -4), ("stunned", -4)]),
        (
            {"wounds": AGONY, "conditions": ["recovering_from_stun"]},
            [("reeling", -4), ("recovering_from_stun", -4)],
        ),
    ],
)
def test_what_changes_dodge_9(fields, terms):
    figure = status.defense(ann(dodge=9, **fields), BY_SEVERITY, Stat.DODGE)
    assert parts(figure.terms) == [("dodge", 9), *terms]


@pytest.mark.parametrize(
    ("fields", "terms"),
    [
        ({"posture": "crouching"}, [("posture", -3, "crouching")]),
        ({"posture": "sitting"}, [("posture", -7, "sitting")]),
        ({"posture": "prone"}, [("posture", -6, "prone")]),
        ({"conditions": ["stunned"]}, [("stunned", -7)]),
        ({"effects": ["grappled"]}, [("effect", -7, "Grappled")]),
        ({"effects": ["dazed"]}, [("effect", -7, "Dazed")]),
        ({"effects": [SLOWED]}, [("effect", -9, "Slowed"), ("no_less_than_zero", 2)]),
        ({"traits": ["diffuse", "misty"]}, [("misty", -3)]),
        ({"wounds": AGONY, "posture": "prone"}, [("reeling", -3), ("agony", -4)]),
    ],
)
def test_what_changes_move_7(fields, terms):
    assert parts(status.move(ann(move=7, **fields), BY_SEVERITY).terms) == [("move", 7), *terms]


def test_a_flying_swarm_moves_at_twice_its_speed():
    figure = status.move(ann(speed=5.75, traits=[*SWARM, "flying_swarm"]), BY_HP)
    assert (parts(figure.terms), figure.is_lowered) == ([("flying_swarm", 11)], False)


def test_the_penalty_is_the_worse_of_shock_and_pain_with_effects_on_dx():
    who = ann(
        wounds={"torso": {"severity": -2, "pain": 3}},
        shocks=[{"points": 2, "location": "torso"}],
        effects=["coughing"],
    )
    figure = status.penalty(who, BY_SEVERITY)
    assert parts(figure.terms) == [("pain", -4, 3), ("effect", -3, "Coughing")]
    assert parts(figure.outweighed) == [("shock", -2)]


@pytest.mark.parametrize(
    ("fields", "can"),
    [
        ({"posture": "crouching"}, True),
        ({"posture": "kneeling"}, False),
        ({"posture": "sitting"}, False),
        ({"conditions": ["stunned"]}, False),
        ({"effects": ["grappled"]}, False),
        ({"maneuver": "move_and_attack"}, False),
    ],
)
def test_who_can_retreat(fields, can):
    assert can_retreat(ann(**fields)) == can


LASTING = {"target": "orc", "ranges": {"orc": 5}, "mishaps": {"Axe": "dropped"}}
OPENINGS = {"evaluation": {"foe": "orc", "amount": 1}, "feints": [{"foe": "orc", "amount": 3}]}
BUSY = ann(
    maneuver="all_out_attack",
    conditions=["retreating", "waiting", "recovering_from_stun", "hidden"],
    effects=["off balance", "drunk"],
    tactics=Tactics(
        **LASTING,
        attacks_made=2,
        parries={"Axe": 1},
        has_blocked=True,
        retreated_from="orc",
        unbalanced=["Axe"],
    ),
)
RESTED = ann(conditions=["hidden"], effects=["drunk"], tactics=LASTING)


def test_what_ends_when_the_next_turn_begins():
    assert lasting.at_a_new_turn(BUSY) == RESTED


def test_evaluate_and_a_feint_last_to_the_end_of_the_next_turn():
    who = lasting.at_a_new_turn(lasting.at_the_end_of_a_turn(ann(tactics=OPENINGS)))
    assert (who.tactics.evaluation_of("orc"), who.tactics.feint_against("orc")) == (1, 3)
    assert lasting.at_the_end_of_a_turn(who) == ann()


def test_a_pause_ends_shock_and_openings_too():
    who = BUSY.but(shocks=[{"points": 2, "location": "torso"}]).change_tactics(**OPENINGS)
    assert lasting.after_a_pause(who) == RESTED


def test_a_reload_ends_on_its_last_second():
    who = ann(tactics={"shots_spent": {"Bow": 1, "Rifle": 9}, "seconds_to_reload": {"Rifle": 3}})
    who = lasting.reloaded_for(who, 2)
    assert who.tactics.shots_spent == {"Bow": 1, "Rifle": 9}
    assert lasting.at_the_end_of_a_turn(who) == ann(tactics={"shots_spent": {"Bow": 1}})
