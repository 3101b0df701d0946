"""What the tests of the turn card do at the table."""

import json

from tracker.dice.expression import THREE_DICE
from tracker.dice.rolling import Roller

AXE = {"name": "Axe", "damage": "2d cr", "skill": 14, "reach": "1"}
KNIFE = {"name": "Knife", "damage": "1d imp", "skill": 12, "reach": "C"}
RIFLE = {
    "name": "Rifle", "damage": "2d pi", "skill": 15, "gun": True, "accuracy": 4,
    "range": "100/900", "rof": "3", "shots": 6, "recoil": 2, "reload_seconds": 3,
}  # fmt: skip
ODDS = "Odds"


def seat(gm, *sheets):
    """In this order of turns, under plain hit points, with the first acting and picked."""
    gm.hit("/rules injury=hit_points edge_protection=off")
    for place, sheet in enumerate(sheets):
        whole = {"hp": 100, "dodge": 8, "speed": 9 - place} | sheet
        gm.line.enter(f"/add {json.dumps(whole)}")
    assert gm.names == [sheet["name"] for sheet in sheets]
    gm.roster.start_on(gm.names[0])
    gm.press("Space")


def load_the_dice(monkeypatch):
    """The program's 3d come up 10, and any other dice 5 in all. A flat amount is itself."""

    def roll(_, dice, purpose):
        return dice.add if dice.is_flat else 10 if dice == THREE_DICE else 5

    monkeypatch.setattr(Roller, "roll", roll)


def inputs_for(gm, *steps):
    before = gm.inputs
    for step in steps:
        gm.press(step) if isinstance(step, str) else step()
    return gm.inputs - before


def player_rolls(gm, total):
    gm.type(f"{total}\n")


def injury(gm, name):
    return sum(wound.injury for wound in gm[name].wounds.values())


def effect_named(who, name):
    return next((one for one in who.effects if one.name == name), None)


def owed(gm):
    state = gm.fight.state
    return [(state.find(roll.combatant).name, roll.kind) for roll in state.rolls]
