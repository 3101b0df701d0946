import pytest
from support import HP, Game

from tracker.errors import InputError
from tracker.fight.answers import roll_for_foes
from tracker.fight.direct_edits import SetRules, SetState
from tracker.fight.roster import EditSheet, Remove, Reorder
from tracker.fight.turns import EndFight, NextTurn
from tracker.model.switches import Switches
from tracker.model.vocabulary import Stat
from tracker.rules import status
from tracker.rules.injury.hit_point_loss import current_hp


def figures(game, name):
    who, rules = game[name], game.state.rules
    defenses = (status.defense(who, rules, which).value for which in (Stat.DODGE, Stat.PARRY))
    return *defenses, status.move(who, rules).value, status.penalty(who, rules).value


def set_state(game, name, **changes):
    game.do(SetState(combatants=[game[name].id], **changes))


def test_order_is_by_speed_then_dx_and_a_newcomer_keeps_the_gms_order():
    game = Game().add("Slow", speed=4).add("Nimble", speed=6, dx=12).add("Quick", speed=6, dx=14)
    assert game.names == ["Quick", "Nimble", "Slow"]
    game.do(Reorder(combatants=[game["Nimble"].id], before=game["Quick"].id))
    game.add("Late", speed=5)
    assert game.names == ["Nimble", "Quick", "Late", "Slow"]
    game.do(EditSheet(combatant=game["Slow"].id, sheet=game["Slow"].sheet.but(speed=9), side="foe"))
    assert game.names[0] == "Slow"


def test_a_slow_one_dragged_to_the_top_does_not_lift_newcomers_with_it():
    game = Game().add("Quick", speed=7, number=2).add("Slow", speed=4)
    game.do(Reorder(combatants=[game["Slow"].id], before=game["Quick 1"].id))
    assert game.add("Late", speed=5).names == ["Slow", "Quick 1", "Quick 2", "Late"]


def test_numbering_goes_on_from_those_already_there():
    game = Game().add("Orc", number=2).add("Orc").add("Troll").add("Troll")
    assert game.names == ["Orc 1", "Orc 2", "Orc 3", "Troll", "Troll 2"]


def test_the_dead_unconscious_and_fled_are_skipped():
    game = Game().add("Orc", number=5)
    for name, condition in (("Orc 2", "dead"), ("Orc 3", "unconscious"), ("Orc 5", "fled")):
        set_state(game, name, gain=[condition])
    seen = []
    for _ in range(3):
        game.turns()
        seen.append((game.state.round, game.actor))
    assert seen == [(1, "Orc 1"), (1, "Orc 4"), (2, "Orc 1")]
    assert game.state.clock == 1


def test_removing_whoever_is_acting_passes_the_turn():
    game = Game().add("Orc", number=3)
    game.turns()
    game.do(Remove(combatants=[game["Orc 1"].id, game["Orc 2"].id]))
    assert game.actor == "Orc 3"


def test_waiting_lasts_until_the_next_turn():
    game = Game().add("Orc", number=2)
    game.turns()
    game.do(NextTurn(wait=True))
    assert (game.actor, game["Orc 1"].conditions) == ("Orc 2", {"waiting"})
    game.turns()
    assert not game["Orc 1"].conditions


def test_shock_taken_on_ones_own_turn_lasts_through_the_next():
    game = Game(pain_rule="shock").add("Orc", number=2)
    game.turns()
    game.hit("Orc 1", "3 cr")
    game.hit("Orc 2", "3 cr")
    game.turns(2)
    assert (figures(game, "Orc 1")[3], figures(game, "Orc 2")[3]) == (-3, 0)
    game.turns()
    assert figures(game, "Orc 1")[3] == 0


def test_shock_adds_up_only_under_hit_points():
    for rules, penalty in (({}, -2), (HP, -4)):
        game = Game(**rules).add()
        for place in ("torso", "groin", "left_leg"):
            game.hit("Orc", "2 burn", place)
        assert figures(game, "Orc")[3] == penalty


def test_the_stunned_roll_at_the_end_of_each_turn_and_can_stand():
    # Claws are not dropped, so the Parry outlasts the knockdown.
    game = Game(pain_rule="shock").add("Orc", parry=9, attacks=[{"name": "Claws"}])
    game.hit("Orc", "5 burn")
    game.answer("Orc", "knockdown", 14)
    assert figures(game, "Orc") == (8 - 4 - 3, 9 - 4 - 3, 0, -4)
    game.turns(3)
    assert game.owed("Orc") == [("stun_recovery", 10)]
    game.answer("Orc", "stun_recovery", 12, modifier=2)
    assert figures(game, "Orc") == (5, 6, 1, 0)
    set_state(game, "Orc", posture="standing")
    assert figures(game, "Orc") == (8, 9, 5, 0)


def test_failing_knockdown_by_five_ends_all_other_rolls():
    game = Game().add()
    game.hit("Orc", "8 cr")
    game.answer("Orc", "knockdown", 15)
    assert (game["Orc"].conditions, game.owed("Orc")) == ({"unconscious"}, [])


def test_a_crippled_leg_means_a_fall():
    game = Game().add()
    game.hit("Orc", "5 burn", "left_foot")
    assert game["Orc"].posture == "prone"
    with pytest.raises(InputError, match="cannot stand"):
        set_state(game, "Orc", posture="standing")


def test_conditions_adjust_defenses_and_move():
    game = Game().add("Orc", parry=9, move=6, traits=["combat_reflexes"])
    set_state(game, "Orc", gain=["all_out_parry", "retreating"], posture="crawling")
    assert figures(game, "Orc")[:3] == (9 + 3 - 3, 10 + 2 + 1 - 3, 2)
    set_state(game, "Orc", gain=["all_out_attack"])
    assert figures(game, "Orc")[:2] == (None, None)
    game.turns()
    set_state(game, "Orc", posture="standing", fp_change=-7)
    game.hit("Orc", "7 burn")
    assert figures(game, "Orc")[:3] == (3, 10, 2)


def test_pain_concentration_and_the_end_of_the_fight():
    game = Game(pain_rule="pain").add()
    game.hit("Orc", "4 burn")
    game.answer("Orc", "pain", "fail")
    assert figures(game, "Orc")[3] == -4
    set_state(game, "Orc", gain=["pain_mastered"])
    assert figures(game, "Orc")[3] == 0
    game.hit("Orc", "1 burn", "neck")
    assert figures(game, "Orc")[3] == -4
    game.do(EndFight())
    assert figures(game, "Orc")[3] == 0


@pytest.mark.parametrize(("traits", "penalty"), [([], -6), (["high_pain_threshold"], -3)])
def test_agony(traits, penalty):
    game = Game().add(traits=traits)
    game.hit("Orc", "9 burn")
    game.answer("Orc", "pain", "fail")
    set_state(game, "Orc", gain=["pain_mastered"])
    assert figures(game, "Orc")[3] == penalty


def test_failed_accumulation_replaces_the_new_wounds_shock_and_rolls():
    game = Game(accumulation="body").add()
    game.hit("Orc", "3 cr", "face")
    game.pass_all()
    game.hit("Orc", "2 cr")
    assert game.owed("Orc") == [("accumulation", 14), ("pain", 10)]
    game.answer("Orc", "accumulation", 15)
    assert (game.severity("Orc", "face"), game.severity("Orc")) == (-2, -4)
    assert game.owed("Orc") == [("knockdown", 5), ("pain", 10)]
    assert [shock.points for shock in game["Orc"].shocks] == [3, 4]


def test_accumulation_can_kill():
    game = Game().add()
    game.hit("Orc", "25 burn")
    game.pass_all()
    game.hit("Orc", "2 burn")
    game.answer("Orc", "accumulation", "fail")
    assert game["Orc"].is_dead


def test_a_turn_brings_up_consciousness_will_regeneration_and_effects():
    game = Game(**HP).add(regeneration="very_fast")
    game.hit("Orc", "22 burn")
    game.pass_all()
    set_state(game, "Orc", fp_change=-10, effects=[{"name": "Blessed", "seconds": 1}])
    game.turns()
    assert current_hp(game["Orc"]) == -11
    assert game.owed("Orc") == [("consciousness", 9), ("exhaustion", 10)]
    game.turns()
    assert not game["Orc"].effects


def test_fatigue_below_zero_costs_hp_only_under_hit_points():
    for rules, hp in (({}, 10), (HP, 7)):
        game = Game(**rules).add()
        game.hit("Orc", "13 fat")
        assert (game["Orc"].fp, current_hp(game["Orc"])) == (-3, hp)
        game.hit("Orc", "7 fat")
        assert game["Orc"].conditions == {"unconscious", "too_tired_to_act"}


def test_rolling_for_foes_leaves_the_players_rolls():
    game = Game().add("Hero", side="party").add("Orc", number=3)
    for name in game.names:
        game.hit(name, "9 cr")
    before = game.owed("Hero")
    game.do(roll_for_foes(game.state, "foes"))
    assert [(roll.kind, roll.target) for roll in game.state.rolls] == before


def test_changing_the_injury_system_there_and_back_loses_nothing():
    game = Game().add()
    game.hit("Orc", "8 burn")
    game.hit("Orc", "3 burn", "left_arm")
    game.do(SetRules(rules=Switches(**HP)))
    assert current_hp(game["Orc"]) == 10 - 7 - 3
    game.hit("Orc", "30 burn", "groin")
    game.hit("Orc", "9 burn", "groin")
    game.do(SetRules(rules=Switches()))
    assert [game.severity("Orc", place) for place in ("torso", "left_arm", "groin")] == [-1, -3, 3]
    assert not game["Orc"].is_dead
