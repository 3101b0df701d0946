"""A campaign of three evenings, by mouse and number keys, with a restart between each."""

import pytest
from parts.campaign import Campaign
from table_play import load_the_dice
from test_menus import pass_time

from tracker.text import HOUR


@pytest.fixture
def pages(gm, monkeypatch):
    """The program's 3d are 10 and its damage dice 5, and the foes roll by themselves."""
    load_the_dice(monkeypatch)
    gm.do("gm_rolls")
    return Campaign(gm)


def restart(gm):
    gm.quit()
    gm.launch()


def prepare(pages, name, creature):
    pages.new_encounter(name)
    pages.search(creature.lower())
    pages.add(creature)
    pages.back()


def players_roll(gm, total):
    while gm.fight.state.rolls:
        gm.answer(2 if gm.fight.state.rolls[0].is_for_an_amount else total)
        gm.settle()


def the_foe_hits(gm, name):
    """The hero's Dodge fails, and every other roll of theirs passes."""
    while gm.card.actor in ("Aldric", "Wren"):
        gm.push("Next turn")
    gm.roster.click(name)
    gm.card.pause()
    gm.card.act()
    gm.answer(16)
    players_roll(gm, 6)


def wounds(gm):
    return {who.name: who.wound("torso").severity for who in gm.fight.state.combatants}


def test_three_evenings(gm, pages):
    pages.back()
    for name in ("Aldric", "Wren"):
        gm.push("+ Add a character")
        gm.type(f"{name}\n")
    prepare(pages, "Ford", "Bandit")
    prepare(pages, "Den", "Timber wolf")
    pages.push("Ford", "Start")
    gm.push("Start fight")
    the_foe_hits(gm, "Aldric")
    wounded = gm["Aldric"].wound("torso").severity
    assert wounded is not None

    restart(gm)
    assert (pages.title, gm.round, gm["Aldric"].wound("torso").severity) == (
        "Ford",
        "Round 1",
        wounded,
    )
    gm.inputs, evening = 0, gm.fight.state.clock
    gm.push("End the fight")
    gm.push("To the camp")
    gm.push("Tend the wounded")
    clicks = gm.inputs
    players_roll(gm, 5)
    # The button and its entry.
    pass_time(gm, "A night")
    players_roll(gm, 5)
    assert clicks + 2 <= 6
    assert gm.fight.state.clock >= evening + 8 * HOUR
    assert not gm["Aldric"].wound("torso").bleeding
    morning, clock = wounds(gm), gm.fight.state.clock
    gm.roster.choose("Wren", "Away")

    restart(gm)
    assert (pages.kind, wounds(gm), gm.fight.state.clock) == ("camp", morning, clock)
    # To read the old fight takes nothing back.
    pages.toggle_the_fought()
    assert pages.encounters.count("Ford") == 2
    pages.push("Den", "Start")
    assert wounds(gm) == {"Aldric": morning["Aldric"], "Timber wolf": None}
    gm.push("Start fight")
    gm.push("End the fight")
    gm.push("To the camp")

    restart(gm)
    assert wounds(gm) == morning
    assert pages.encounters[:2] == ["Ford", "Den"]
    pages.push("Ford", "Edit")
    assert wounds(gm) == {"Bandit": None}
