"""Defenses, Move and the penalty term by term, and how effects run out."""

import pytest
from duel import BOW, RIFLE
from records import BY_HP, BY_SEVERITY, SWARM, ann, effect, parts

from tracker.fight.actions import apply
from tracker.fight.passing_time import PassTime
from tracker.model.conditions import Condition
from tracker.model.encounter import Encounter
from tracker.model.vocabulary import Stat
from tracker.rules import effects, status
from tracker.rules.ammunition import after_reloading_for, beginning_to_reload

AGONY = {"torso": {"severity": 0, "pain": 5}}
SLOWED = {"name": "Slowed", "modifiers": {"move": -9}}


@pytest.mark.parametrize(
    ("fields", "terms"),
    [
        ({"traits": ["combat_reflexes"]}, [("trait", 1, "Combat Reflexes")]),
        ({"posture": "kneeling"}, [("posture", -2, "kneeling")]),
        ({"conditions": ["stunned"]}, [("effect", -4, "Stunned")]),
        ({"effects": ["dazed"]}, [("effect", -4, "Dazed")]),
        ({"conditions": ["retreating"]}, [("retreat", 3)]),
        ({"conditions": ["all_out_dodge"]}, [("effect", 2, "All-Out Dodge")]),
        ({"fp_lost": 6}, []),
        ({"fp_lost": 7}, [("very_tired", -4)]),
        ({"db": 2, "wounds": {"left_arm": {"crippling": "fresh"}}}, [("no_shield", -2)]),
        ({"wounds": AGONY}, [("reeling", -4), ("effect", -4, "Agony")]),
        (
            {"wounds": AGONY, "fp_lost": 7},
            [("reeling", -4), ("very_tired", -2), ("effect", -4, "Agony")],
        ),
        (
            {"wounds": AGONY, "conditions": ["stunned"]},
            [("reeling", -4), ("effect", -4, "Stunned")],
        ),
        (
            {"wounds": AGONY, "conditions": ["recovering_from_stun"]},
            [("reeling", -4), ("effect", -4, "Recovering from stun")],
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
        ({"conditions": ["stunned"]}, [("effect", -7, "Stunned")]),
        ({"effects": ["grappled"]}, [("effect", -7, "Grappled")]),
        ({"effects": ["dazed"]}, [("effect", -7, "Dazed")]),
        ({"effects": [SLOWED]}, [("effect", -9, "Slowed"), ("no_less_than_zero", 2)]),
        ({"traits": ["diffuse", "misty"]}, [("misty", -3)]),
        ({"wounds": AGONY, "posture": "prone"}, [("reeling", -3), ("effect", -4, "Agony")]),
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
        ({"conditions": ["move_and_attack"]}, False),
    ],
)
def test_who_can_retreat(fields, can):
    assert (status.why_no_retreat(ann(**fields), BY_HP) is None) == can


LASTING = {"target": "orc", "ranges": {"orc": 5}, "weapon_states": {"axe": "dropped"}}
OPENINGS = [effect("evaluating", foe="orc", level=1), effect("feinted", foe="orc", level=3)]
BUSY = ann(
    conditions=["all_out_attack", "waiting", "recovering_from_stun", "hidden", "blocked"],
    effects=[
        "off balance",
        "drunk",
        effect("parried", level=1),
        effect("retreating", foe="orc"),
        effect("unbalanced", weapon="axe"),
    ],
    moves=["attack", "double", "attack"],
    **LASTING,
)
RESTED = ann(conditions=["hidden"], effects=["drunk"], **LASTING)


def test_what_ends_when_the_next_turn_begins():
    assert effects.at_a_new_turn(BUSY) == RESTED


def test_evaluate_and_a_feint_last_to_the_end_of_the_next_turn():
    who = effects.at_a_new_turn(effects.at_the_end_of_a_turn(ann(effects=OPENINGS)))
    assert [who.level_of(one, "orc") for one in (Condition.EVALUATING, Condition.FEINTED)] == [1, 3]
    assert effects.at_the_end_of_a_turn(who) == ann()


def test_a_pause_ends_shock_and_openings_too():
    shocks = [{"points": 2, "location": "torso"}]
    who = BUSY.but(shocks=shocks, effects=[*BUSY.effects, *OPENINGS])
    paused = apply(Encounter(combatants=[who]), PassTime(seconds=5, resting=False)).after
    assert paused.find("ann") == RESTED


def test_a_reload_ends_on_its_last_second():
    who = ann(attacks=[BOW, RIFLE])
    bow, rifle = who.sheet.attacks
    spent = {bow.magazine: 1, rifle.magazine: 9}
    nearly = after_reloading_for(beginning_to_reload(who.but(shots_spent=spent), rifle), 2)
    assert nearly.shots_spent == spent
    assert after_reloading_for(nearly, 1) == who.but(shots_spent={bow.magazine: 1})
