"""The turn card's figures, its target, and its guards against slips."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from table_play import (
    AXE,
    KNIFE,
    ODDS,
    RIFLE,
    injury,
    inputs_for,
    load_the_dice,
    owed,
    player_rolls,
    seat,
)
from tracker.ui.panels import attack_table

from tracker.fight.history import Fight
from tracker.model.combatant import WeaponState
from tracker.model.conditions import Condition
from tracker.model.moves import Move


@pytest.fixture
def card(gm, monkeypatch):
    load_the_dice(monkeypatch)
    seat(
        gm,
        {"name": "Orc", "attacks": [AXE, KNIFE, RIFLE]},
        {"name": "Wolf"},
        {"name": "Ann", "side": "party"},
        {"name": "Rat", "hp": 2},
    )
    gm.card.hurry()
    return gm.card


def odds(gm, qtbot, name):
    qtbot.waitUntil(lambda: gm.card.attack(name)[ODDS] != "…", timeout=60_000)
    return gm.card.attack(name)[ODDS]


class TestFigures:
    def test_the_odds_follow_the_location_and_the_options(self, gm, card, qtbot):
        gm.roster.click("Wolf")
        # Of 216 rolls, 196 make 14, and 4 are critical. Dodge 8 fails on 160. 36 is not over 50.
        assert odds(gm, qtbot, "Axe") == "91% · 68% · 0%"
        gm.press("Alt+O")
        gm.type("dec 2\n")
        # 108 make 10, and Dodge 6 fails on 196.
        assert odds(gm, qtbot, "Axe") == "50% · 46% · 0%"
        assert "needs a skill of 10" in gm.card.attack("Knife")[ODDS]
        card.fill("options", "behind")
        card.choose("location", "Neck −5")
        assert gm.card.attack("Axe")["Why"] == "14, Neck −5"
        # 81 make 9, and the 27 that miss by 1 hit the torso.
        assert odds(gm, qtbot, "Axe").startswith("50% · 50%")

    def test_any_blow_that_lands_on_a_rat_is_a_major_wound(self, gm, card, qtbot):
        gm.roster.click("Rat")
        assert odds(gm, qtbot, "Axe") == "91% · 68% · 68%"

    def test_the_picked_attack_is_worked_out_first_and_once(self, gm, card, qtbot, monkeypatch):
        asked, real = [], attack_table.attack_odds_in_steps

        def noting(plan, *others):
            asked.append(plan.exchange.attack.name)
            return real(plan, *others)

        monkeypatch.setattr(attack_table, "attack_odds_in_steps", noting)
        gm.press("Alt+Down")
        card.point_at("Wolf")
        assert asked == []
        odds(gm, qtbot, "Axe")
        gm.press("Alt+Up")
        odds(gm, qtbot, "Knife")
        assert asked == ["Knife", "Axe"]

    def test_too_many_totals_give_a_dash(self, gm, qtbot):
        seat(gm, {"name": "Gun", "attacks": [AXE | {"damage": "200d100 cr"}]}, {"name": "Wolf"})
        gm.press("Down")
        assert odds(gm, qtbot, "Axe") == "–"
        assert "totals" in gm.card.tip("Axe", ODDS)

    @pytest.mark.parametrize(
        ("maneuver", "skill"), [("All-Out Attack (Determined)", "18"), ("Move and Attack", "9")]
    )
    def test_the_maneuver_changes_the_skill(self, gm, card, maneuver, skill):
        card.choose("maneuver", maneuver)
        assert gm.card.attack("Axe")["Skill"] == skill
        assert gm.line.has_keyboard

    def test_aim_and_range_are_in_the_skill(self, gm, card):
        gm.press("Down", "Alt+Down", "Alt+Down", "Alt+Y")
        gm.type("20\n")
        gm.press("Ctrl+Shift+A", *["Space"] * 4)
        row = gm.card.attack("Rifle")
        assert (row["Skill"], row["Why"]) == ("13", "15, 20 yd −6, Aim +4")
        assert (row["Damage"], row["Reach/range"]) == ("2d pi", "100/900")

    def test_an_attack_that_cannot_be_used_says_why(self, gm, card):
        gm.hit("/set orc stunned")
        assert gm.card.attack("Axe")["Why"] == "Orc is stunned"

    def test_an_empty_gun_offers_to_reload(self, gm, card):
        assert not {"Reload", "Ready"} & set(card.choices("maneuver"))
        gm.hit("/a wolf rifle @2 x3")
        gm.hit("/a x3")
        assert gm.card.attack("Rifle")["Why"] == "It is empty"
        # With the rifle in hand, a Ready would draw the axe or the knife.
        assert {"Reload", "Aim", "Ready"} <= set(card.choices("maneuver"))
        assert not {"Feint", "All-Out Attack (Strong)"} & set(card.choices("maneuver"))
        gm.press("Ctrl+Shift+J")
        assert gm.card.attack("Rifle")["Why"] == "It is being reloaded"


class TestTarget:
    def test_nobody_is_picked_for_the_gm(self, gm, card):
        before = gm.fight
        gm.press("Ctrl+Return")
        assert (gm.card.target, gm.fight) == ("Nobody", before)
        assert "Pick Orc’s target" in gm.notice

    def test_a_row_that_the_program_picks_is_no_target_until_it_is_clicked(self, gm, card):
        gm.roster.click("Wolf")
        gm.hit("ann 1 cr")
        assert (gm.roster.picked[0], gm.card.target) == ("Ann", "Wolf")
        gm.roster.click("Ann")
        assert gm.card.target == "Ann"
        gm.press("Space")
        assert gm.card.target == "Nobody"

    def test_picking_several_rows_leaves_the_target(self, gm, card):
        gm.press("Down", "Shift+Down")
        assert gm.card.target == "Wolf"

    def test_a_target_who_falls_is_dropped_and_comes_back_with_undo(self, gm, card):
        gm.press("Down", "Ctrl+Return")
        gm.hit("/set wolf dead")
        assert gm.card.target == "Nobody"
        gm.press("Ctrl+Z")
        assert gm.card.target == "Wolf"

    def test_a_typed_attack_takes_the_cards_target_and_attack(self, gm, card):
        gm.press("Down", "Alt+Down")
        gm.hit("/a")
        assert (injury(gm, "Wolf"), gm["Orc"].last_attack.name) == (10, "Knife")
        gm.hit("/a ann axe")
        assert (gm.card.target, card.picked_attack) == ("Ann", "Axe")

    def test_a_range_typed_for_one_target_is_not_kept_for_another(self, gm, card):
        gm.press("Alt+Down", "Alt+Down", "Alt+Y")
        gm.type("20\n")
        gm.press("Down")
        assert card.typed("range") == "20"
        gm.press("Down")
        assert card.typed("range") == ""


class TestOptions:
    def test_they_start_afresh_on_each_turn(self, gm, card):
        gm.press("Down")
        card.choose("location", "Neck −5")
        card.choose("maneuver", "All-Out Attack (Determined)")
        card.fill("options", "-1")
        gm.press("Ctrl+Return")
        assert gm["Wolf"].wound("neck").injury == 7
        gm.press(*["Space"] * 4)
        assert (gm.card.attack("Axe")["Skill"], gm.card.target) == ("14", "Wolf")

    def test_the_menu_sets_replaces_and_lifts_one(self, gm, card):
        def choose(start):
            card.choose_option(start)
            return card.typed("options")

        assert choose("Deceptive Attack: −2") == "deceptive 1"
        assert choose("From the side") == "deceptive 1 side"
        assert choose("Deceptive Attack: −4") == "side deceptive 2"
        assert choose("From the side") == "deceptive 2"

    @pytest.mark.parametrize(
        ("key", "text", "cause"),
        [
            ("Alt+O", "<b>", "“<b>” is not an option"),
            ("Alt+Y", "far", "Range"),
            ("Alt+Y", "-1", "Range"),
            ("Alt+Y", "nan", "Range"),
            ("Alt+Y", "901", "reaches 900 yards"),
            ("Alt+S", "4", "at most 3 shots"),
            ("Alt+S", "0", "hots"),
        ],
    )
    def test_a_bad_one_is_named_and_nothing_is_done(self, gm, card, key, text, cause):
        gm.press("Down", "Alt+Down", "Alt+Down", key)
        before = gm.fight
        gm.type(text)
        gm.press("Ctrl+Return")
        assert cause in card.remark
        assert cause in gm.notice
        assert gm.fight is before

    def test_all_out_defense_needs_no_target(self, gm, card):
        card.choose("maneuver", "All-Out Defense (Dodge)")
        card.act()
        assert gm["Orc"].conditions == {Condition.ALL_OUT_DODGE}

    def test_evaluate_and_feint_have_keys(self, gm, card):
        gm.press("Down", "Ctrl+Shift+V", *["Space"] * 4)
        assert gm.card.attack("Axe")["Skill"] == "15"
        gm.press("Ctrl+Shift+F")
        # 10 makes 15 by 5, and DX 10 by nothing.
        assert gm["Orc"].level_of(Condition.FEINTED, gm["Wolf"].id) == 5


class TestReady:
    @pytest.fixture(params=[WeaponState.DROPPED, WeaponState.UNREADY, WeaponState.JAMMED])
    def states(self, gm, card, request):
        """The orc's axe and rifle are both in this state, and its knife is ready."""
        state, orc = gm.fight.state, gm["Orc"]
        states = {"axe": request.param, "rifle": request.param}
        everyone = (orc.but(weapon_states=states), *state.combatants[1:])
        gm.begin(Fight.starting_at(state.but(combatants=everyone)))
        gm.settle()
        return states

    def test_it_is_one_click_in_the_row_of_a_weapon_that_is_not_picked(self, gm, card, states):
        assert card.picked_attack == "Knife"
        assert card.attack("Rifle")["Why"] == f"It is {states['rifle']}"
        assert [row[ODDS] == "Ready it" for row in card.attacks] == [True, False, True]
        assert inputs_for(gm, lambda: card.click_attack("Rifle", ODDS)) == 1
        assert (gm["Orc"].weapon_states, gm["Orc"].in_hand) == ({"axe": states["axe"]}, "rifle")
        gm.press("Ctrl+Z")
        assert gm["Orc"].weapon_states == states

    def test_it_is_one_click_beside_the_refusal(self, gm, card, states):
        assert "Ready" not in gm.buttons
        card.click_attack("Axe")
        assert (card.remark, gm["Orc"].weapon_states) == (f"It is {states['axe']}", states)
        gm.push("Ready")
        assert (gm["Orc"].weapon_states, gm["Orc"].in_hand) == ({"rifle": states["rifle"]}, "axe")
        assert "Ready" not in gm.buttons

    def test_two_weapons_are_readied_one_straight_after_the_other(self, gm, card, states):
        card.click_attack("Rifle", ODDS)
        card.click_attack("Axe", ODDS)
        assert (gm["Orc"].weapon_states, gm["Orc"].in_hand) == ({}, "axe")

    def test_a_click_on_the_odds_of_a_ready_weapon_only_picks_it(self, gm, card):
        gm.hit("/a wolf axe")
        gm.card.pause()
        before = gm.fight
        card.click_attack("Knife", ODDS)
        assert (card.picked_attack, gm.fight) == ("Knife", before)


class TestSlips:
    def test_a_doubled_key_attacks_once_and_a_later_one_again(self, gm, card):
        gm.press("Down", "Ctrl+Return", "Ctrl+Return")
        assert injury(gm, "Wolf") == 5
        assert card.button.text().startswith("Again")
        gm.card.pause()
        gm.press("Ctrl+Enter")
        assert injury(gm, "Wolf") == 10

    def test_a_double_click_attacks_once(self, gm, card):
        gm.press("Down")
        card.act()
        QTest.mouseDClick(card.button, Qt.MouseButton.LeftButton)
        QTest.mouseRelease(card.button, Qt.MouseButton.LeftButton)
        assert injury(gm, "Wolf") == 5

    def test_a_held_key_attacks_once(self, gm, card):
        gm.press("Down", "Ctrl+Return")
        gm.card.pause()
        held = Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier, "\r", True
        QApplication.sendEvent(gm.window.windowHandle(), QKeyEvent(QKeyEvent.Type.KeyPress, *held))
        assert injury(gm, "Wolf") == 5
        assert not gm.entry("Attack, or the card's other maneuver").autoRepeat()

    def test_no_second_attack_while_the_first_waits(self, gm, card):
        gm.press("Down", "Down", "Ctrl+Return")
        gm.card.pause()
        gm.press("Ctrl+Return")
        assert owed(gm) == [("Ann", "defense")]
        assert "still waits" in gm.notice
        player_rolls(gm, 8)
        gm.press("Ctrl+Return")
        assert gm["Orc"].moves.count(Move.ATTACK) == 2

    def test_the_card_does_not_overtake_a_typed_line(self, gm, card):
        gm.press("Down")
        gm.type("/a ann")
        gm.press("Ctrl+Return")
        assert (injury(gm, "Wolf"), owed(gm), gm.line.text) == (0, [], "/a ann")


class TestWindow:
    def test_the_roster_stays_put_and_in_use_whoever_acts(self, gm):
        many = [RIFLE | {"name": f"<b>Gun {n}"} for n in range(15)]
        gm.window.resize(1280, 720)
        gm.settle()
        places = set()
        seat(gm, {"name": "A & B " * 9 + "C", "attacks": many}, {"name": "Rat"})
        places.add(gm.roster.place)
        for key in ("Down", "Space", "Space"):
            gm.press(key)
            places.add(gm.roster.place)
        assert len(places) == 1
        assert (gm.window.width(), gm.window.height()) == (1280, 720)
        assert gm.roster.rows_that_fit >= 7
        gm.press(*["Alt+Down"] * 14)
        assert gm.card.is_on_screen("<b>Gun 14")

    def test_hidden_it_does_nothing_and_a_typed_hit_is_still_four_inputs(self, gm, card):
        gm.press("Down", "Ctrl+Shift+K", "Ctrl+Return")
        assert (card.is_shown, gm.roster.target, injury(gm, "Wolf")) == (False, None, 0)
        assert inputs_for(gm, "Up", lambda: gm.type("4c\n")) == 4
        assert injury(gm, "Orc") == 6
        gm.window.close()
        gm.quit()
        gm.launch()
        assert not card.is_shown
        gm.press("Ctrl+Shift+K")
        assert card.rows_that_fit >= 3

    @pytest.mark.parametrize(
        ("key", "left"),
        [("Alt+1", {"attack"}), ("Alt+2", {"knockdown"}), ("Alt+3", set())],
    )
    def test_the_setting_decides_which_of_the_foes_rolls_wait(self, gm, monkeypatch, key, left):
        load_the_dice(monkeypatch)
        seat(gm, {"name": "Orc", "attacks": [AXE]}, {"name": "Imp", "hp": 8})
        gm.press(key, "Down", "Ctrl+Return")
        assert {kind for _, kind in owed(gm)} == left


class TestAnyRoll:
    def test_each_picked_row_rolls_with_the_modifier(self, gm, card):
        gm.press("Alt+1", "Down", "Shift+Down", "Ctrl+D")
        gm.type("w\t-2\n")
        assert [roll.target for roll in gm.fight.state.rolls] == [8, 8]
        assert owed(gm) == [("Wolf", "check"), ("Ann", "check")]

    def test_a_number_against_anothers_skill(self, gm, card):
        gm.press("Alt+1", "Down", "Ctrl+D", "End", "Return")
        assert gm.dialog.problem.text() == "Give the number to roll against"
        gm.type("\t13\t\to\tk\n")
        assert [roll.target for roll in gm.fight.state.rolls] == [13, 12]
        assert owed(gm) == [("Wolf", "contest"), ("Orc", "contest")]
