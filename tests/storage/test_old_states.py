"""Version 2 kept passing states in five ways, and a roll did not carry its results."""

from pathlib import Path

import pytest
from support import Game

from tracker.model.conditions import Condition
from tracker.storage import encounter_file

# Written by that release, with all these rolls owed.
FILE = Path(__file__).parents[1] / "data" / "states" / "version-2.encounter"


@pytest.fixture
def game():
    game = Game()
    game.fight = encounter_file.read(FILE)[0]
    return game


def test_each_passing_state_is_an_effect(game):
    assert {name: game[name].conditions for name in ("Cat", "Dan", "Eve", "Gus", "Orc")} == {
        "Cat": {"grappled", "retching", "burning"},
        "Dan": {"aiming"},
        "Eve": {"surprised"},
        "Gus": {"in_reserve"},
        "Orc": {"all_out_dodge"},
    }
    assert [one.seconds for one in game["Cat"].effects if one.name == "Blessed"] == [60]


def test_what_the_gm_changed_of_a_ready_made_effect_stays(game):
    grappled = game["Cat"].effect_of(Condition.GRAPPLED)
    assert grappled.all_modifiers == {"dx": -4, "dodge": 0, "parry": -2, "block": -2}


@pytest.mark.parametrize(
    ("name", "kind", "total", "conditions"),
    [
        ("Bob", "death", 9, set()),
        # It lives only by Hard to Kill.
        ("Bob", "death", 12, {"unconscious"}),
        ("Bob", "death", 16, {"dead"}),
        ("Bob", "knockdown", 11, {"stunned"}),
        ("Bob", "knockdown", 15, {"unconscious"}),
        ("Dan", "aim", 10, {"aiming"}),
        ("Dan", "aim", 11, set()),
    ],
)
def test_a_roll_that_was_owed_brings_its_result(game, name, kind, total, conditions):
    game.answer(name, kind, total)
    assert game[name].conditions == conditions


@pytest.mark.parametrize(("total", "injury"), [(8, 0), (9, 2)])
def test_a_poison_is_resisted_or_hurts_and_then_ends(game, total, injury):
    game.answer("Fay", "resist", total)
    assert (game["Fay"].wound("torso").injury, game["Fay"].effects) == (injury, ())


def test_a_spell_costs_and_a_contest_is_decided(game):
    game.answer("Ann", "spell", 10)
    game.answer("Fay", "contest", 9)
    assert (game["Ann"].fp_lost, game.owed("Cat")) == (3, [])
    assert "Fay wins" in game.fight.log[-1].text


def test_an_attack_goes_on_with_its_options(game):
    (roll,) = game.state.owed_by(game["Orc"].id)
    assert roll.exchange.options.moves == ("determined", "deceptive", "deceptive", "side")
    # Deceptive Attack twice, and from the side.
    assert roll.target == 9 - 2 - 2
    game.answer("Orc", "defense", 16)
    game.answer("Ann", "damage", 4)
    assert game["Orc"].wound("torso").injury == 6
