import pytest
from support import HP, Game

from tracker.errors import InputError
from tracker.fight.care import GiveAid, Heal
from tracker.fight.direct_edits import SetState, SetWound
from tracker.fight.passing_time import PassTime
from tracker.fight.roster import BringIn
from tracker.fight.turns import EndFight
from tracker.rules.injury import injury_system
from tracker.rules.injury.hit_point_loss import current_hp
from tracker.text import DAY, HOUR, MINUTE


def wounded(damage, location=None, rules=None, **fields):
    game = Game(**(rules or {})).add("Hero", side="party", **fields)
    game.hit("Hero", damage, location)
    game.pass_all()
    return game


def aid(game, kind, location="torso", skill=12):
    game.do(GiveAid(aid=kind, patients=[game["Hero"].id], location=location, skill=skill))


def bleed(game, total):
    game.do(PassTime(seconds=MINUTE, resting=False))
    game.answer("Hero", "bleeding", total)


def test_time_stops_for_a_players_roll():
    game = wounded("7 cr")
    game.do(PassTime(seconds=HOUR))
    assert (game.state.clock, game.state.seconds_pending) == (60, 3540)
    assert game.owed("Hero") == [("bleeding", 10 - 2 + 1)]


def test_a_minute_of_turns_brings_the_bleeding_roll_too():
    game = wounded("7 cr")
    game.turns(59)
    assert game.owed("Hero") == []
    game.turns()
    assert game.owed("Hero") == [("bleeding", 9)]


def test_bleeding_costs_maximum_fp_and_stops_after_three_successes():
    game = wounded("7 cr")
    for total in (9, 9, 10, 18, 9, 9):
        bleed(game, total)
    assert (game["Hero"].fp, game["Hero"].blood_loss) == (6, 4)
    assert game["Hero"].wound("torso").bleeding
    bleed(game, 9)
    assert not game["Hero"].wound("torso").bleeding
    game.do(PassTime(seconds=HOUR))
    assert game["Hero"].fp == 6
    game.do(PassTime(seconds=2 * DAY))
    assert game["Hero"].fp == 8


def test_bleeding_past_twice_the_fp_calls_for_a_roll_or_death():
    game = wounded("7 cr", fp=3)
    bleed(game, 18)
    bleed(game, 18)
    assert (game["Hero"].conditions, game.owed("Hero")) == ({"unconscious", "too_tired_to_act"}, [])
    bleed(game, 12)
    game.answer("Hero", "survival", 11)
    assert game["Hero"].is_dead


@pytest.mark.parametrize(
    ("damage", "rules", "traits"),
    [
        ("3 burn", {}, []),
        ("1 cr", {}, []),
        ("7 cut", {}, ["no_blood"]),
        ("7 cut", {"bleeding": False}, []),
        ("7 cr", HP, []),
    ],
)
def test_what_does_not_bleed(damage, rules, traits):
    assert not wounded(damage, rules=rules, traits=traits)["Hero"].wound("torso").bleeding


def test_a_mortal_wound_rolls_again_and_heals_only_once_stabilized():
    game = wounded("25 tox")
    for wait in (MINUTE, HOUR, 12 * HOUR, 12 * HOUR):
        start = game.state.clock
        game.do(PassTime(seconds=9 * DAY))
        assert (game.state.clock - start, game.owed("Hero")) == (wait, [("death", 9)])
        game.pass_all()
    assert game["Hero"].wound("torso").days == 49
    aid(game, "stabilize")
    assert game.owed("Hero") == [("stabilize", 9)]
    game.pass_all()
    game.do(PassTime(seconds=14 * DAY))
    assert (game.severity("Hero"), game.owed("Hero")) == (2, [])


def test_treatment_is_for_light_wounds_and_only_once():
    with pytest.raises(InputError, match="Only a Scratch or a Minor Wound"):
        aid(wounded("4 tox"), "treat")
    game = wounded("3 tox")
    aid(game, "treat")
    game.answer("Hero", "treat", 15)
    assert (game.severity("Hero"), game["Hero"].wound("torso").days) == (-4, 2)
    with pytest.raises(InputError, match="once"):
        aid(game, "treat")


@pytest.mark.parametrize(
    ("fields", "conditions", "days"),
    [
        ({}, [], 10),
        ({}, ["under_care"], 7),
        ({"traits": ["rapid_healing"]}, [], 5),
        ({"traits": ["very_rapid_healing"]}, ["under_care"], 1.75),
    ],
)
def test_how_long_a_reeling_wound_takes(fields, conditions, days):
    game = wounded("7 tox", **fields)
    game.do(SetState(combatants=[game["Hero"].id], gain=conditions))
    torso = game["Hero"].sheet.body.core
    assert injury_system(game.state.rules).seconds_to_heal(game["Hero"], torso) == days * DAY
    game.do(PassTime(seconds=days * DAY - 1))
    assert game.severity("Hero") == -6
    game.do(PassTime(seconds=1))
    assert game.severity("Hero") is None


def test_magic_and_regeneration_take_a_day_per_hp():
    game = wounded("7 tox", regeneration="regular", traits=["unhealing"])
    game.do(Heal(patients=[game["Hero"].id], location="torso", hp=6))
    assert (game["Hero"].wound("torso").days, game.severity("Hero")) == (4, -3)
    game.do(PassTime(seconds=2 * HOUR))
    assert game["Hero"].wound("torso").days == 2


def test_a_crippled_part_mends_and_a_destroyed_one_does_not():
    game = wounded("7 tox", "left_arm")
    game.hit("Hero", "20 tox", "right_arm")
    game.do(EndFight())
    game.pass_all()
    game.do(PassTime(seconds=4 * DAY))
    assert game["Hero"].wound("left_arm").crippling
    game.do(PassTime(seconds=30 * DAY))
    assert {place: wound.crippling for place, wound in game["Hero"].wounds.items()} == {
        "right_arm": "destroyed"
    }


def test_under_hit_points_one_roll_and_one_bandage_serve_every_wound():
    game = wounded("4 cut", rules=HP)
    game.hit("Hero", "3 cut", "left_leg")
    game.do(PassTime(seconds=MINUTE))
    assert game.owed("Hero") == [("bleeding", 8)]
    game.answer("Hero", "bleeding", 18)
    assert (current_hp(game["Hero"]), game["Hero"].shocks) == (-3, ())
    aid(game, "bandage")
    game.answer("Hero", "bandage", 12)
    game.do(PassTime(seconds=2 * DAY))
    game.answer("Hero", "rest", 10)
    # 1 each from the bandage, the roll, and a day's new blood.
    assert current_hp(game["Hero"]) == 0


@pytest.mark.parametrize(("total", "dead"), [(12, False), (13, True)])
def test_under_hit_points_a_near_miss_on_a_death_roll_is_a_mortal_wound(total, dead):
    game = Game(**HP).add("Hero", side="party")
    game.hit("Hero", "20 tox")
    game.answer("Hero", "death", total)
    game.pass_all()
    game.do(PassTime(seconds=30 * MINUTE))
    assert (game["Hero"].is_dead, game.owed("Hero")) == (dead, [] if dead else [("survival", 10)])


@pytest.mark.parametrize(("total", "how"), [(10, "temporary"), (11, "lasting"), (18, "permanent")])
def test_under_hit_points_crippling_is_rolled_after_the_fight(total, how):
    game = wounded("6 burn", "left_arm", HP)
    game.do(EndFight())
    game.answer("Hero", "crippling", total)
    assert game["Hero"].wound("left_arm").crippling == how
    game.do(PassTime(seconds=181 * DAY, roll_for_party=True))
    assert bool(game["Hero"].wound("left_arm").crippling) == (how == "permanent")


@pytest.mark.parametrize("rules", [{}, HP])
def test_a_month_with_twenty_wounded_is_one_step(rules):
    game = Game(**rules).add("Hero", side="party", number=4, ht=14).add("Orc", number=16, ht=14)
    for name in game.names:
        game.hit(name, "3 cut")
    game.do(EndFight())
    lines = len(game.fight.log)
    game.do(PassTime(seconds=30 * DAY, roll_for_party=True))
    assert (len(game.fight.done), len(game.fight.log) - lines, game.state.rolls) == (1, 21, ())
    assert not any(who.wounds for who in game.state.combatants if not who.is_dead)


def test_a_wound_set_by_hand_follows_the_rules_unless_told_otherwise():
    game = Game().add("Hero")
    change = SetWound(combatant=game["Hero"].id, location="left_arm", size=-2, note="splinted")
    game.do(change)
    wound = game["Hero"].wound("left_arm")
    assert (wound.days, wound.crippling, wound.note, game.owed("Hero")) == (
        7,
        "fresh",
        "splinted",
        [],
    )
    game.do(change.but(id="again", crippling="none"))
    assert game["Hero"].wound("left_arm").crippling is None


def test_a_temporary_crippling_at_full_hp_is_over_at_once():
    game = wounded("6 burn", "left_leg", HP)
    game.do(Heal(patients=[game["Hero"].id], location="left_leg", hp=6))
    game.do(EndFight())
    game.pass_all()
    assert not game["Hero"].wounds


def test_two_losses_in_one_minute_are_two_rolls():
    game = wounded("3 cut", fp=1)
    game.hit("Hero", "3 cut", "left_arm")
    game.pass_all()
    for _ in range(2):
        game.do(PassTime(seconds=MINUTE))
        game.answer("Hero", "bleeding", "fail")
        game.answer("Hero", "bleeding", "fail")
    assert len({roll.id for roll in game.state.rolls}) == len(game.state.rolls) == 2


def test_the_party_keeps_its_names_and_only_the_rolls_of_the_new_system():
    game = Game().add("Guard", "party").add("Guard", "party", dx=12).add("Guard", "party")
    game.hit("Guard", "6 tox")
    other = Game(**HP).add("Guard 2")
    for _ in range(2):
        other.do(
            BringIn(
                combatants=game.state.combatants, rolls=game.state.rolls, rules=game.state.rules
            )
        )
    assert sorted(other.names) == ["Guard", "Guard 2", "Guard 2 2", "Guard 3"]
    assert (current_hp(other["Guard"]), other.owed("Guard")) == (6, [("knockdown", 10)])
