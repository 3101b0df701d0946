"""What follows by itself when a change takes a combatant across a line."""

import pytest
from records import AIM, BY_HP, BY_SEVERITY, SEVERED, SWARM, ann, effect, injured, states, wounded

from tracker.model.conditions import Condition
from tracker.rules.implied_state import with_implied_state, would_quit

# For HP 12: the last size of wound short of each line, and the first past it.
LINES = {
    "reeling": ((-2, -1), (8, 9)),
    "crippled": ((-1, 0), (11, 12)),
    "mortal": ((1, 2), (23, 24)),
    "dead": ((3, 4), (71, 72)),
}


def either_side(line):
    (light, heavy), (less, more) = LINES[line]
    return pytest.mark.parametrize(
        ("rules", "short", "past"),
        [
            (BY_SEVERITY, wounded(torso=light), wounded(torso=heavy)),
            (BY_HP, injured(torso=less), injured(torso=more)),
        ],
    )


def changed(who, rules=BY_HP, in_a_fight=True, **changes):
    return with_implied_state(who, who.but(**changes), rules, in_a_fight)


@either_side("dead")
def test_a_fatal_wound_kills_but_not_one_whom_the_gm_has_revived(rules, short, past):
    assert not changed(ann(hp=12), rules, wounds=short).is_dead
    assert changed(ann(hp=12), rules, wounds=past).is_dead
    assert not changed(ann(hp=12, wounds=past), rules, hp_drained=1).is_dead


def test_losing_blood_or_editing_the_sheet_can_kill_too():
    hurt = ann(wounds=injured(torso=59))
    assert changed(hurt, hp_drained=1).is_dead
    assert changed(hurt, sheet=hurt.sheet.but(hp=9)).is_dead


@either_side("mortal")
def test_dying_ends_once_the_wound_is_not_mortal(rules, short, past):
    dying = ann(hp=12, wounds=past, dying={}, conditions=["stabilized"])
    healed = changed(dying, rules, wounds=short)
    assert (healed.dying, healed.conditions) == (None, set())
    grazed = changed(dying, rules, hp_drained=1)
    assert (grazed.dying, grazed.conditions) == (dying.dying, {"stabilized"})


@pytest.mark.parametrize("trait", ["machine", "unkillable"])
def test_dying_ends_for_what_cannot_be_dying(trait):
    dying = ann(wounds=injured(torso=20), dying={})
    assert changed(dying, sheet=dying.sheet.but(traits=[{"id": trait}])).dying is None


@either_side("crippled")
def test_a_swarm_disperses_and_gathers_again(rules, short, past):
    swarm = ann(hp=12, traits=SWARM)
    assert changed(swarm, rules, wounds=short).conditions == set()
    dispersed = changed(swarm, rules, wounds=past)
    assert dispersed.conditions == {"dispersed"}
    assert changed(dispersed, rules, hp_drained=1).conditions == {"dispersed"}
    assert changed(dispersed, rules, wounds=short).conditions == set()
    assert changed(swarm.but(wounds=past), rules, hp_drained=1).conditions == set()
    assert changed(swarm.gaining("dispersed"), rules, wounds=short).conditions == {"dispersed"}


@either_side("crippled")
def test_a_severed_part_is_crippled_where_a_body_is_not(rules, short, past):
    part, lost = ann(hp=12, part_of=SEVERED), {"torso": past["torso"] | {"crippling": "permanent"}}
    found = [changed(part, rules, wounds=one).wound("torso") for one in (short, past, lost)]
    assert [wound.crippling for wound in found] == [None, "fresh", "permanent"]
    assert changed(ann(hp=12), rules, wounds=past).wound("torso").crippling is None


@pytest.mark.parametrize("line", ["reeling", "crippled"])
def test_a_foe_yields_on_crossing_the_line_of_the_switch(line):
    for base, kind, sizes in zip(
        (BY_SEVERITY, BY_HP), (wounded, injured), LINES[line], strict=True
    ):
        rules, (short, past) = base.but(foes_quit=line), (kind(torso=size) for size in sizes)
        assert changed(ann(hp=12), rules, wounds=short).conditions == set()
        assert changed(ann(hp=12), rules, wounds=past).conditions == {"yielded"}
        assert changed(ann(hp=12), base, wounds=past).conditions == set()
        assert changed(ann(hp=12, wounds=past), rules, hp_drained=1).conditions == set()


@pytest.mark.parametrize(
    "fields",
    [
        {"side": "party"},
        {"side": "ally"},
        {"part_of": SEVERED},
        {"traits": ["machine"]},
        {"traits": ["unliving", "high_pain_threshold"]},
        {"conditions": ["dead"]},
    ],
)
def test_who_never_quits(fields):
    assert not would_quit(ann(hp_drained=10, **fields), BY_HP.but(foes_quit="reeling"))


@pytest.mark.parametrize(
    ("fields", "gets_up"),
    [({"fp_lost": 9}, True), ({"fp_lost": 10}, False), ({"fp": 0}, True)],
)
def test_the_collapsed_get_up_above_0_fp(fields, gets_up):
    assert (changed(ann(conditions=["too_tired_to_act"], **fields)).conditions == set()) == gets_up


@pytest.mark.parametrize(("lost", "spared"), [(9, False), (10, True)])
def test_waking_at_0_hp_spares_the_rolls_to_stay_conscious(lost, spared):
    asleep = ann(hp_drained=lost, conditions=["unconscious"], seconds_unconscious=50)
    assert changed(asleep).seconds_unconscious == 50
    awake = changed(asleep, effects=[])
    assert (awake.seconds_unconscious, awake.has_come_round) == (0, spared)


@pytest.mark.parametrize(
    ("before", "after", "spared"), [(10, 11, False), (11, 12, False), (11, 10, True), (10, 9, True)]
)
def test_they_are_spared_until_hurt_again(before, after, spared):
    woken = ann(hp_drained=before, has_come_round=True)
    assert changed(woken, hp_drained=after).has_come_round is spared
    assert changed(woken, wounds={"torso": {"note": "scarred"}}).has_come_round


@pytest.mark.parametrize("condition", ["unconscious", "dead", "dispersed"])
def test_the_senseless_are_prone_and_not_stunned(condition):
    who = changed(ann(), effects=states(condition, "stunned", "recovering_from_stun"))
    assert (who.conditions, who.posture) == ({condition}, "prone")


@pytest.mark.parametrize(
    ("conditions", "kept"), [([], True), (["stunned"], False), (["unconscious"], False)]
)
def test_aim_is_lost_to_stun_or_a_fall(conditions, kept):
    who = changed(ann(effects=[AIM]), effects=[AIM, *states(*conditions)])
    assert (AIM in who.effects) == kept


def test_the_attacker_is_forgotten_with_the_retreat():
    who = ann(effects=[effect("retreating", foe="orc")])
    assert changed(who).effect_of(Condition.RETREATING).foe == "orc"
    again = who.losing(Condition.RETREATING).gaining(Condition.RETREATING)
    assert again.effect_of(Condition.RETREATING).foe is None


@pytest.mark.parametrize(
    ("posture", "then"),
    [
        ("standing", "prone"),
        ("crouching", "prone"),
        ("kneeling", "kneeling"),
        ("sitting", "sitting"),
    ],
)
def test_a_crippled_leg_fells_the_upright(posture, then):
    assert (
        changed(ann(posture=posture), wounds={"left_leg": {"crippling": "fresh"}}).posture == then
    )


def test_only_out_of_a_fight_does_one_who_can_stand_again_do_so():
    asleep = ann(conditions=["unconscious"], posture="prone")
    assert changed(asleep, effects=[]).posture == "prone"
    assert changed(asleep, in_a_fight=False, effects=[]).posture == "standing"
    assert changed(ann(), in_a_fight=False, posture="sitting").posture == "sitting"
    lame = asleep.change_wound("left_leg", crippling="fresh")
    assert changed(lame, in_a_fight=False, effects=[]).posture == "prone"


def test_a_vehicle_has_no_posture():
    assert changed(ann("vehicle"), effects=states("dead"), posture="prone").posture == "standing"
