"""The turn card's Cast tab."""

import pytest
from table_play import effect_named, owed, seat

SPELLS = [
    {"name": "Shield", "level": 14, "cost": "2", "duration": "1 min"},
    {"name": "Heal", "level": 12, "cost": "1 to 4"},
    {"name": "Fireball", "level": 14},
]
FIREBALL = {"name": "Fireball", "damage": "1d/point burn ex", "skill": 12, "range": "25/50"}


@pytest.fixture
def card(gm):
    wiz = {"name": "Wiz", "side": "party", "spells": SPELLS, "attacks": [FIREBALL]}
    seat(gm, wiz, {"name": "Orc"}, {"name": "Wolf"})
    gm.card.open_tab("Cast")
    return gm.card


def under(gm, spell):
    return [name for name in gm.names if effect_named(gm[name], spell)]


def test_a_spell_is_rolled_paid_for_and_leaves_its_effect(gm, card):
    gm.roster.click("Orc")
    card.choose_option("Modifier", "−1 ")
    assert (card.attack("Shield")["Skill"], card.attack("Shield")["Does"]) == ("13", "2 FP · 1 min")
    assert (card.button.text(), card.is_blue) == ("Cast", True)
    card.act()
    gm.answer(13)
    assert (gm["Wiz"].fp, under(gm, "Shield"), card.is_blue) == (8, ["Orc"], False)
    assert effect_named(gm["Orc"], "Shield").seconds == 60
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (gm["Wiz"].fp, card.is_blue) == (10, True)


def test_it_is_cast_on_the_caster(gm, card):
    gm.roster.click("Orc")
    gm.roster.click("Wiz")
    assert card.chosen("target") == "on Wiz"
    card.act()
    gm.answer(10)
    assert under(gm, "Shield") == ["Wiz"]


def test_it_is_cast_on_several_picked_rows(gm, card):
    gm.press("Down", "Shift+Down")
    assert card.chosen("target") == "on the 2 picked"
    card.act()
    gm.answer(10)
    assert under(gm, "Shield") == ["Orc", "Wolf"]


@pytest.mark.parametrize(("text", "cause"), [("", "Give the FP"), ("x", "whole"), ("-1", "from 0")])
def test_a_cost_in_words_must_be_given(gm, card, text, cause):
    card.click_attack("Heal")
    assert card.attack("Heal")["Does"] == "1 to 4 FP"
    card.fill("cost", f"{text}\n")
    assert cause in card.remark
    assert cause in gm.notice
    assert owed(gm) == []
    card.fill("cost", "3\n")
    gm.answer(10)
    assert (gm["Wiz"].fp, under(gm, "Heal")) == (7, [])


def test_a_missile_costs_nothing_and_leaves_nothing_until_it_is_thrown(gm, card):
    gm.roster.click("Orc")
    card.double_click("Fireball")
    gm.answer(10)
    assert (gm["Wiz"].fp, under(gm, "Fireball")) == (10, [])
    assert "attack pays" in card.attack("Fireball")["Does"]
