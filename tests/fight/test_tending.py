"""Tending all the wounded at once, and resting."""

import pytest
from support import Game

from tracker.describe.questions import question
from tracker.describe.tending import tending_lines
from tracker.errors import InputError
from tracker.fight.direct_edits import SetState, SetWound
from tracker.fight.passing_time import PassTime
from tracker.fight.resting import a_night, a_rest, going_on, until_healed
from tracker.fight.tending import Tend
from tracker.model.encounter import Encounter
from tracker.text import DAY, HOUR, MINUTE


def party(injury="conditional", **skills):
    known = [{"name": name.replace("_", " "), "level": level} for name, level in skills.items()]
    game = Game(injury=injury).add("Ann", "party", iq=11, skills=known)
    return game.add("Bo", "party").add("Cy", "party").add("Orc")


def wound(game, name, size, place="torso", **more):
    game.do(SetWound(combatant=game[name].id, location=place, size=size, **more))


def test_the_most_urgent_come_first_and_each_roll_names_its_helper():
    game = party(First_Aid=14, Surgery=13)
    wound(game, "Bo", -4, "left_arm", bleeding=True)
    wound(game, "Cy", 2, bleeding=True)
    game.do(SetState(combatants=[game["Cy"].id], dying=True))
    wound(game, "Orc", -4)
    assert tending_lines(game.state) == [
        "Ann operates on Cy (11)",
        "Ann bandages Cy’s torso (12)",
        "Ann bandages Bo’s left arm (18)",
        "Ann treats Bo’s left arm (18)",
    ]
    game.do(Tend())
    assert question(game.state.rolls[2], game.state) == "Does Ann manage to bandage Bo’s left arm?"
    with pytest.raises(InputError, match="waiting to be answered"):
        game.do(Tend())
    game.pass_all()
    assert (game["Cy"].dying, game.severity("Bo", "left_arm")) == (None, -5)
    assert not any(one.bleeding for who in game.state.combatants for one in who.wounds.values())


@pytest.mark.parametrize(
    ("skills", "first_aid", "surgery"),
    [
        ({}, 7, None),
        ({"Physician": 14}, 14, 9),
        ({"Esoteric_Medicine": 13}, 13, None),
        ({"Veterinary": 15}, 11, 10),
        ({"First_Aid": 16}, 16, 4),
    ],
)
def test_other_skills_and_iq_serve_at_their_defaults(skills, first_aid, surgery):
    game = party("hit_points", **skills)
    wound(game, "Bo", 21)
    game.do(SetState(combatants=[game["Bo"].id], dying=True))
    game.do(Tend())
    stabilizing = [("stabilize", surgery)] if surgery else []
    assert game.owed("Bo") == [*stabilizing, ("bandage", first_aid), ("treat", first_aid)]


@pytest.mark.parametrize("condition", ["away", "unconscious"])
def test_a_helper_must_be_there_and_awake(condition):
    game = party("hit_points", First_Aid=15)
    wound(game, "Bo", 1)
    game.do(SetState(combatants=[game["Ann"].id], gain=[condition]))
    # The bandage's point leaves nothing to treat.
    assert tending_lines(game.state) == ["Cy bandages Bo (6)"]


@pytest.mark.parametrize(("hour", "hours"), [(0, 8), (6, 24), (14, 16), (23, 8), (24 + 20, 10)])
def test_a_night_lasts_until_six_and_at_least_eight_hours(hour, hours):
    assert a_night(Encounter(clock=hour * HOUR)) == hours * HOUR


def test_a_rest_gives_back_the_most_tired_friends_fp():
    game = party()
    game.do(SetState(combatants=[game["Bo"].id], fp_change=-4))
    game.do(SetState(combatants=[game["Orc"].id], fp_change=-6))
    assert a_rest(game.state) == 40 * MINUTE


def test_until_healed_is_just_long_enough_for_the_worst_of_the_friends():
    game = party()
    wound(game, "Orc", 0)
    assert until_healed(game.state) == 0
    wound(game, "Ann", -5)
    wound(game, "Bo", -2)
    game.do(PassTime(seconds=until_healed(game.state) - 1))
    assert (bool(game["Ann"].wounds), bool(game["Bo"].wounds)) == (False, True)
    game.do(PassTime(seconds=1))
    assert not game["Bo"].wounds


def test_under_hit_points_until_healed_is_the_average():
    game = party("hit_points")
    wound(game, "Bo", 3)
    # HT 10 makes half of its daily rolls.
    assert until_healed(game.state) == 6 * DAY


def test_time_goes_on_after_the_answer_but_not_once_a_fight_has_begun():
    game = party("hit_points")
    wound(game, "Bo", 3, bleeding=True)
    game.do(PassTime(seconds=HOUR, resting=False))
    stopped = game.fight
    assert going_on(stopped) is None
    game.pass_all()
    assert (going_on(game.fight).seconds, going_on(game.fight).resting) == (59 * MINUTE, False)
    game.fight = stopped
    game.turns()
    game.pass_all()
    assert going_on(game.fight) is None


def test_a_players_first_aid_on_an_ally_is_never_rolled_for_them():
    game = party(First_Aid=14).add("Mule", "ally", iq=3)
    wound(game, "Mule", -4, bleeding=True)
    game.do(Tend(foes_roll=True))
    assert [kind for kind, _ in game.owed("Mule")] == ["bandage", "treat"]
