"""Three rounds of a melee and of a gunfight, by keyboard and by mouse, with their inputs counted.

The program's 3d are 10 and its damage dice 5, so skill 10 or more hits and Dodge 8 fails.
With 100 HP, that much injury causes no shock.
"""

import re
from functools import partial

import pytest
from table_play import (
    AXE,
    KNIFE,
    RIFLE,
    injury,
    inputs_for,
    load_the_dice,
    owed,
    player_rolls,
    seat,
)


class Keys:
    def __init__(self, gm):
        self.gm = gm
        self.attack = partial(gm.press, "Ctrl+Return")
        self.next_turn = partial(gm.press, "Space")
        self.second_weapon = partial(gm.press, "Alt+Down")

    def point_at(self, name):
        self.gm.pick(name)


class Mouse:
    def __init__(self, gm):
        self.point_at = gm.roster.click
        self.attack = gm.card.act
        self.next_turn = partial(gm.push, "Next turn")
        self.second_weapon = partial(gm.card.click_attack, "Knife")


@pytest.fixture(params=[Keys, Mouse])
def hand(request, gm, monkeypatch):
    load_the_dice(monkeypatch)
    gm.do("gm_rolls")
    return request.param(gm)


def shots_left(gm):
    return int(re.search(r"(\d+) left", str(gm.card.attack("Rifle")))[1])


def test_a_typed_hit_takes_four_inputs(gm):
    gm.do("gm_rolls")
    seat(gm, {"name": "Ann", "side": "party", "attacks": [AXE]}, {"name": "Orc"})
    assert inputs_for(gm, "Down", partial(gm.hit, "12")) == 4
    assert (injury(gm, "Orc"), owed(gm)) == (12, [])


def test_three_rounds_of_a_melee(gm, hand):
    seat(
        gm,
        {"name": "Orc", "attacks": [AXE, KNIFE]},
        {"name": "Wolf", "attacks": [AXE]},
        {"name": "Ann", "side": "party", "attacks": [AXE]},
    )
    rolls = partial(partial, player_rolls, gm)

    assert inputs_for(gm, partial(hand.point_at, "Wolf"), hand.attack) == 2
    assert (injury(gm, "Wolf"), owed(gm)) == (5, [])
    hand.next_turn()
    assert inputs_for(gm, partial(hand.point_at, "Ann"), hand.attack) == 2
    assert owed(gm) == [("Ann", "defense")]
    player_rolls(gm, 8)
    assert injury(gm, "Ann") == 0
    hand.next_turn()
    assert inputs_for(gm, partial(hand.point_at, "Wolf"), hand.attack, rolls(9), rolls(3)) == 6
    assert injury(gm, "Wolf") == 8

    hand.next_turn()
    assert inputs_for(gm, hand.attack) == 1
    assert (injury(gm, "Wolf"), owed(gm)) == (13, [])
    hand.next_turn()
    assert inputs_for(gm, hand.attack, rolls(9)) == 1 + len("9\n")
    assert (injury(gm, "Ann"), owed(gm)) == (5, [])
    hand.next_turn()
    assert inputs_for(gm, hand.attack, rolls(15)) == 1 + len("15\n")
    assert (injury(gm, "Wolf"), owed(gm)) == (13, [])

    hand.next_turn()
    assert gm.fight.state.round == 3
    assert inputs_for(gm, partial(hand.point_at, "Ann"), hand.second_weapon, hand.attack) == 3
    player_rolls(gm, 9)
    # Impaling doubles.
    assert injury(gm, "Ann") == 5 + 10
    hand.next_turn()
    assert inputs_for(gm, hand.attack, rolls(7)) == 3
    hand.next_turn()
    assert inputs_for(gm, hand.attack, rolls(9), rolls(4)) == 5
    assert [injury(gm, name) for name in gm.names] == [0, 17, 15]
    hand.next_turn()
    assert (gm.card.target, gm.card.picked_attack) == ("Ann", "Knife")


def test_three_rounds_of_a_gunfight(gm, hand):
    seat(
        gm,
        {"name": "Thug", "attacks": [RIFLE]},
        {"name": "Guard", "attacks": [RIFLE]},
        {"name": "Ann", "side": "party", "attacks": [RIFLE]},
    )
    rolls = partial(partial, player_rolls, gm)

    hand.point_at("Guard")
    hand.attack()
    assert gm.card.has_keyboard_in("range")
    assert shots_left(gm) == 6
    assert inputs_for(gm, partial(gm.type, "7\n")) == 2
    assert (injury(gm, "Guard"), shots_left(gm)) == (5, 5)
    hand.next_turn()
    hand.point_at("Ann")
    hand.attack()
    gm.type("10\n")
    player_rolls(gm, 8)
    assert injury(gm, "Ann") == 0
    hand.next_turn()
    # The range to the guard is known from his own shot.
    assert inputs_for(gm, partial(hand.point_at, "Guard"), hand.attack) == 2
    assert gm.fight.state.rolls[0].target == 15 - 4
    player_rolls(gm, 12)

    hand.next_turn()
    assert inputs_for(gm, hand.attack) == 1
    assert (injury(gm, "Guard"), owed(gm)) == (10, [])
    hand.next_turn()
    assert inputs_for(gm, hand.attack, rolls(9)) == 1 + len("9\n")
    assert injury(gm, "Ann") == 5
    hand.next_turn()
    assert inputs_for(gm, "Ctrl+Shift+A") == 1

    hand.next_turn()
    assert gm.fight.state.round == 3
    to_shots = partial(gm.card.click_field, "shots")
    assert inputs_for(gm, to_shots, partial(gm.type, "3"), hand.attack) == 3
    # 10 against 12, with Rcl 2, scores two hits.
    assert (injury(gm, "Guard"), shots_left(gm)) == (20, 1)
    hand.next_turn()
    assert inputs_for(gm, hand.attack, rolls(7)) == 3
    hand.next_turn()
    # Ann has dodged since she aimed, and so has lost the aim.
    assert gm.card.attack("Rifle")["Skill"] == "11"
    assert inputs_for(gm, hand.attack, rolls(9), rolls(6)) == 5
    assert [injury(gm, name) for name in gm.names] == [0, 26, 5]
