import pytest
from duel import Duel
from support import HP, Game

from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.direct_edits import SetState
from tracker.fight.roster import Reattach, Remove
from tracker.model.conditions import Condition
from tracker.rules import status
from tracker.rules.anatomy import location_for_roll
from tracker.rules.injury import injury_system
from tracker.rules.injury.hit_point_loss import current_hp

BOTH = pytest.mark.parametrize("rules", [{}, HP])
SWARM = ["diffuse", "body_of_swarm"]


def troll(rules, *modifiers):
    traits = ["independent_body_parts", *modifiers]
    return Game(**rules).add("Troll", st=18, dx=13, hp=20, move=7, traits=traits)


def reattach(game, location):
    game.do(Reattach(owner=game["Troll"].id, location=location))


@BOTH
def test_a_hit_on_an_independent_part_leaves_the_owner_alone(rules):
    game = troll(rules)
    game.hit("Troll", "16 cr", "left_arm")
    who = game["Troll"]
    assert (injury_system(game.state.rules).state(who), who.shocks) == (None, ())
    assert (who.wound("left_arm").crippling, who.wound("left_arm").bleeding) == ("fresh", None)
    assert game.owed("Troll") == [("balance", 13)]


@BOTH
@pytest.mark.parametrize(
    ("location", "name", "statistics"),
    [
        ("left_arm", "left arm", (10, 13, 5, 10)),
        ("left_leg", "left leg", (10, 11, 4, 10)),
        ("left_hand", "left hand", (7, 13, 7, 10)),
        ("left_foot", "left foot", (7, 11, 1, 4)),
        ("neck", "head", (10, 13, 0, 0)),
    ],
)
def test_a_severed_part_joins_the_fight(rules, location, name, statistics):
    game = troll(rules, "detachable_head")
    game.hit("Troll", "12 cut", location)
    part = game[f"Troll’s {name}"]
    assert (part.sheet.hp, part.sheet.dx, part.sheet.move, part.sheet.dodge) == statistics
    assert (part.wounds, game["Troll"].wound(location).is_open) == ({}, False)
    with pytest.raises(InputError, match="severed"):
        game.hit("Troll", "1 cr", location)


@BOTH
def test_a_part_keeps_its_wounds_and_outlives_its_owner(rules):
    game = troll(rules)
    game.hit("Troll", "3 burn", "left_arm")
    wound = game["Troll"].wound("left_arm")
    game.hit("Troll", "12 cut", "left_arm")
    assert game["Troll’s left arm"].wound("left_arm") == wound
    assert location_for_roll(game["Troll"], 12, Roller()).id == "torso"
    game.hit("Troll", "200 burn")
    game.turns(2)
    assert game.actor == "Troll’s left arm"


@BOTH
def test_a_part_that_is_beaten_comes_back_crippled(rules):
    game = troll(rules)
    game.hit("Troll", "12 cut", "left_arm")
    game.hit("Troll’s left arm", "10 burn")
    assert status.why_out(game["Troll’s left arm"], game.state.rules) is Condition.SPENT_PART
    reattach(game, "left_arm")
    assert (game.names, game["Troll"].wound("left_arm").crippling) == (["Troll"], "fresh")
    assert current_hp(game["Troll"]) == 20


def test_the_reattachment_modifiers():
    games = {
        one: troll({}, one)
        for one in ("no_reattachment", "reattachment_only", "instant_reattachment")
    }
    for game in games.values():
        game.hit("Troll", "12 cut", "left_arm")
    with pytest.raises(InputError, match="No Reattachment"):
        reattach(games["no_reattachment"], "left_arm")
    assert games["reattachment_only"].names == ["Troll"]
    reattach(games["reattachment_only"], "left_arm")
    assert not games["reattachment_only"]["Troll"].wounds
    reattach(games["instant_reattachment"], "left_arm")
    assert "for a second" in games["instant_reattachment"].fight.log[-1].text


def test_a_scattered_swarm_is_hurt_only_by_its_share_of_an_area():
    game = Game(**HP).add("Bees", traits=["diffuse", "swarm"])
    game.do(SetState(combatants=[game["Bees"].id], gain=["scattered"]))
    game.hit("Bees", "50 cut")
    game.hit("Bees", "50 burn", area=True, percent_covered=7)
    assert current_hp(game["Bees"]) == 7


@BOTH
def test_a_body_of_swarm_is_dispersed_and_then_dead(rules):
    game = Game(**rules).add("Rats", number=2, traits=SWARM)
    game.hit("Rats 1", "10 burn ex")
    game.hit("Rats 2", "20 burn ex")
    assert (game["Rats 1"].conditions, game["Rats 2"].is_dead) == ({"dispersed"}, True)


def test_a_tenuous_form_counts_the_seconds_to_reform():
    game = Game(**HP).add("Rats", hp=30, will=12, traits=[*SWARM, "tenuous_form"])
    game.hit("Rats", "9 cut")
    assert game.owed("Rats") == [("cohesion", 12)]
    game.answer("Rats", "cohesion", 13)
    game.hit("Rats", "9 imp")
    # Like any effect, it loses a second as its owner's turn ends.
    game.turns(2)
    assert game["Rats"].effect_of(Condition.REFORMING).seconds == 2 + 1 - 1


def test_a_tenuous_form_also_rolls_when_it_fails_a_ht_roll():
    game = Game().add("Rats", traits=[*SWARM, "tenuous_form"])
    game.hit("Rats", "9 cut")
    game.answer("Rats", "cohesion", "pass")
    game.answer("Rats", "pain", 14)
    game.answer("Rats", "cohesion", "fail")
    assert game["Rats"].effect_of(Condition.REFORMING).seconds == 4


@pytest.mark.parametrize(("total", "owed"), [(10, 0), (11, 1)])
@pytest.mark.parametrize(
    "lines",
    [
        "/check orc ht; /roll orc check",
        "/check orc ht vs ann ht; /roll orc contest",
        "/effect orc Fumes 1 fat resist; /roll orc resist",
    ],
)
def test_a_failed_ht_roll_of_any_kind_shakes_a_tenuous_form(lines, total, owed):
    duel = Duel(orc={"traits": [*SWARM, "tenuous_form"]}).play(f"{lines} {total}")
    assert duel.owed("Orc").count("cohesion") == owed


def test_flying_and_misty_change_move():
    game = Game().add("Bats", speed=5.5, traits=[*SWARM, "flying_swarm"])
    game.add("Mist", move=6, traits=["diffuse", "misty"])
    assert [status.move(game[name], game.state.rules).value for name in ("Bats", "Mist")] == [11, 3]


def test_removing_a_parts_row_does_not_mend_it():
    game = troll({})
    for side, damage in (("left", "500 burn"), ("right", "3 burn")):
        game.hit("Troll", "12 cut", f"{side}_arm")
        game.hit(f"Troll’s {side} arm", damage)
        game.do(Remove(combatants=[game[f"Troll’s {side} arm"].id]))
    with pytest.raises(InputError, match="destroyed"):
        reattach(game, "left_arm")
    reattach(game, "right_arm")
    assert game.severity("Troll", "right_arm") == -3


def test_a_head_too_hurt_to_act_is_not_put_back():
    game = troll({}, "detachable_head")
    game.hit("Troll", "12 cut", "neck")
    game.hit("Troll’s head", "40 burn")
    with pytest.raises(InputError, match="heal it first"):
        reattach(game, "neck")


def test_exhaustion_disperses_a_swarm_too():
    game = Game(**HP).add("Rats", traits=SWARM)
    game.hit("Rats", "9 burn ex")
    game.hit("Rats", "11 fat")
    assert game["Rats"].conditions == {"dispersed"}
