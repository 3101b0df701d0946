"""From the end of a fight to the next morning, and restocking."""

import json

import pytest
from test_menus import pass_time

from tracker.describe.ammunition import ammunition_of
from tracker.text import HOUR

BOW = {"name": "Bow", "damage": "1d imp", "range": "150/200", "shots": 1, "spare": 5}


def add(gm, name, **sheet):
    gm.hit(f"/add {json.dumps({'name': name, 'side': 'party', **sheet})}")


def roll_the_players_dice(gm, total):
    while gm.fight.state.rolls:
        gm.answer(2 if gm.fight.state.rolls[0].is_for_an_amount else total)
        gm.settle()


@pytest.mark.parametrize("injury", ["conditional", "hit_points"])
@pytest.mark.parametrize("aid_roll", [8, 16])
def test_nothing_but_dice_is_needed_between_tending_and_the_morning(gm, injury, aid_roll):
    gm.hit(f"/rules injury={injury}")
    add(gm, "Ann", skills=[{"name": "First Aid", "level": 11}])
    add(gm, "Bo")
    assert not gm.actions["tend"].isEnabled()
    gm.hit("/next")
    gm.hit("bo 3 cut")
    gm.hit("ann 2 cr")
    roll_the_players_dice(gm, 6)
    gm.hit("/end")
    gm.hit("/camp")
    start = gm.fight.state.clock
    gm.do("tend")
    assert {roll.helper for roll in gm.fight.state.rolls} == {"Ann"}
    roll_the_players_dice(gm, aid_roll)
    pass_time(gm, "A night")
    roll_the_players_dice(gm, 6)
    assert gm.fight.state.clock == start + 8 * HOUR


def test_arrows_are_restocked_by_mouse_and_that_is_undone(gm):
    add(gm, "Ann", attacks=[BOW])
    assert "Bow" in gm.wounds.abilities
    gm.wounds.push("Restock…")
    gm.wounds.push("+5")
    gm.wounds.push("Restock")
    assert ammunition_of(gm["Ann"]) == "10 arrows"
    gm.press("Ctrl+Z")
    assert ammunition_of(gm["Ann"]) == "5 arrows"


def test_the_weapon_editor_has_the_sheets_count(gm):
    add(gm, "Ann", attacks=[BOW])
    gm.press("Ctrl+E", "Alt+4")
    assert gm.weapons.shown("spare") == ["5"]
    gm.weapons.fill(spare="24\n")
    assert ammunition_of(gm["Ann"]) == "24 arrows"
