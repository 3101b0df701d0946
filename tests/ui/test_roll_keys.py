"""What is typed among the rolls owed answers the roll that it was meant for, or nothing."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from table_play import AXE, load_the_dice, seat

from tracker.fight.answers import AnswerRolls
from tracker.model.combatant import Condition


def answers(gm):
    actions = (done.action for done in gm.fight.done if isinstance(done.action, AnswerRolls))
    return [
        (gm.fight.state.find(one.combatant).name, one.kind, one.result)
        for action in actions
        for one in action.answers
    ]


def said(gm):
    labels = gm.window.rolls.problem, gm.window.rolls.stop
    return " ".join(label.text() for label in labels if label.isVisible())


@pytest.fixture
def hero(gm):
    """She owes consciousness, knockdown and pain, each against 10."""
    gm.add("Orc")
    gm.add("Hero", side="Party")
    gm.press("Space")
    gm.hit("hero 8 cut")
    assert len(gm.owed) == 3
    return gm


@pytest.fixture
def both(hero):
    """The orc's knockdown and pain are listed below the hero's three."""
    hero.hit("orc 6 cr")
    assert len(hero.owed) == 5
    return hero


@pytest.mark.parametrize("typed", ["12", "12 ", " 12", "12.", "4+5+3", "4 5 3", "4,5,3"])
def test_a_total_or_three_dice_answer_the_roll(hero, typed):
    hero.type(f"\t{typed}\n")
    assert answers(hero) == [("Hero", "consciousness", 12)]
    assert len(hero.fight.strikes()) == 1


def test_3d_has_the_program_roll(hero):
    hero.type("\t3d\n")
    ((_, kind, total),) = answers(hero)
    assert (kind, 3 <= total <= 18, len(hero.fight.strikes())) == ("consciousness", True, 1)


@pytest.mark.parametrize("typed", ["orc 3c", "2", "19", "4 5", "4 5 7", "/undo", "9c"])
def test_anything_else_is_refused_and_kept_there(hero, typed):
    before = hero.fight
    hero.type(f"\t{typed}\n")
    total = hero.window.rolls.rows[0].total
    assert (hero.fight, total.text(), total.hasFocus()) == (before, typed, True)
    assert "Type a total from 3 to 18" in said(hero)
    hero.press("Escape")
    assert (total.text(), said(hero)) == ("", f"Not used: {typed}.")


def test_space_in_an_empty_field_says_that_it_does_not_pass_the_turn(hero):
    before = hero.fight
    hero.type("\t ")
    assert (hero.fight, hero.window.rolls.rows[0].total.hasFocus()) == (before, True)
    assert "Space passes the turn only from the line" in said(hero)


def test_the_ordinary_run_takes_no_extra_key(both):
    both.type("\t9\n10\n8\n7\n6\n")
    both.press("Escape")
    assert said(both) == ""
    both.hit("orc 1 cr")
    assert [total for *_, total in answers(both)] == [9, 10, 8, 7, 6]
    assert [name for name, *_ in answers(both)] == ["Hero"] * 3 + ["Orc"] * 2


def test_totals_after_a_knockout_are_not_used(hero):
    hero.type("\t15\n12\n9\n ")
    assert hero["Hero"].is_(Condition.UNCONSCIOUS)
    assert len(hero.fight.strikes()) == 1
    assert hero.fight.done[-1].name == "roll for Hero (stay conscious)"
    assert "(Hero, knockdown) is no longer owed. Not used: 12, 9, Space." in said(hero)
    hero.press("Escape")
    assert "Not used: 12, 9" in said(hero)
    hero.hit("orc 1 cr")
    assert (len(hero.fight.strikes()), said(hero)) == (2, "")


@pytest.mark.parametrize("key", ["Tab", "Down", "Up"])
def test_totals_after_a_knockout_never_reach_the_next_combatant(both, key):
    both.type("\t15\n12\n9\n")
    assert answers(both) == [("Hero", "consciousness", 15)]
    both.press(key)
    both.type("7\n")
    assert answers(both)[1:] == [("Orc", "knockdown", 7)]


def test_a_click_says_where_to_go_on(both):
    both.type("\t15\n12\n")
    both.click(both.window.rolls.rows[1].total)
    both.type("7\n8\n")
    assert answers(both)[1:] == [("Orc", "pain", 7)]
    assert "That was the last roll. Not used: 8." in said(both)


def test_the_run_goes_on_as_far_as_the_roll_that_was_dropped(gm):
    gm.add("Orc")
    gm.add("Hero", hp=20, side="Party")
    gm.hit("hero 18 cr")
    gm.hit("orc 6 cr")
    kinds = [roll.kind for roll in gm.fight.state.rolls]
    assert kinds == ["knockdown", "pain", "balance", "knockdown", "pain"]
    # Knocked down, she has no balance left to keep.
    gm.type("\t11\n9\n8\n")
    assert answers(gm) == [("Hero", "knockdown", 11), ("Hero", "pain", 9)]
    assert "Not used: 8." in said(gm)


def test_a_total_never_lands_on_a_roll_that_an_answer_put_in_front(gm):
    gm.add("Hero", side="Party")
    gm.hit("8 cr")
    gm.answer(3, 3, 3)
    gm.press("Ctrl+Shift+W")
    gm.choose(gm.dialog.form["size"], "Reeling")
    gm.press("Return")
    gm.hit("7 cr")
    assert [roll.kind for roll in gm.fight.state.rolls] == ["accumulation", "knockdown", "pain"]
    gm.type("\t18\n12\n")
    assert answers(gm)[-1] == ("Hero", "accumulation", 18)
    assert "A new roll is owed (Hero, stay conscious). Not used: 12." in said(gm)


def test_a_total_for_a_roll_that_is_not_owed_is_no_hit(gm):
    gm.add("Orc")
    gm.type("\t12\n\t9\n")
    assert (gm["Orc"].wounds, said(gm)) == (
        {},
        "No roll is owed. Not used: 12, 9. Esc goes back to the line.",
    )


def test_with_no_roll_left_an_arrow_picks_a_row_and_the_keyboard_stays(hero):
    hero.type("\t15\n")
    hero.press("Up" if hero.names[0] == "Orc" else "Down")
    hero.type("9\n")
    assert (hero["Orc"].wounds, "Not used: 9." in said(hero)) == ({}, True)
    hero.press("Escape")
    hero.hit("3 cr")
    assert hero["Orc"].wounds


def test_totals_with_arrows_between_them_never_land_as_hits(example):
    example.hit("wren 12 tox")
    hits = example.fight.strikes()
    example.press("Tab")
    for total in (17, 9, 11, 17, 17, 9):
        example.type(f"{total}\n")
        example.press("Down")
    assert (example.fight.strikes(), example.window.line.field.text()) == (hits, "")


@pytest.mark.parametrize("letter", ["p", "f", "r", "x"])
def test_a_double_click_answers_one_roll(both, letter):
    made = both.window.rolls.rows[0].buttons[letter]
    point = made.mapTo(both.window, made.rect().center())
    QTest.mouseDClick(both.window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    assert len(answers(both)) == 1
    both.click(both.window.rolls.rows[0].buttons[letter])
    assert len(answers(both)) == 2


def test_tab_goes_round_the_rolls_and_shift_tab_to_the_modifier(hero):
    hero.type("\t\t\t\t\t")
    hero.press("Shift+Tab")
    hero.type("+2\n12\n")
    assert "Hero passes “knockdown”, 12 vs 12" in hero.fight.log[-1].text


def test_undo_brings_the_keyboard_back_to_the_roll(both):
    both.type("\t9\n")
    both.press("Ctrl+Z")
    both.type("15\n")
    both.press("Ctrl+Z")
    both.type("8\n")
    assert answers(both) == [("Hero", "consciousness", 8)]


def test_a_half_typed_total_whose_roll_goes_is_shown_and_goes_nowhere_else(both):
    both.fill(both.window.rolls.rows[3].total, "1")
    both.press("Ctrl+R")
    both.type("2\n")
    assert len(both.owed) == 3
    assert "That roll is no longer owed. Not used: 1, 2." in said(both)


SLIPS = ["12 ", "12.", "4+5+3", "4 5 3", "3d", "orc 9c", "9c la", "/", " ", "=9", "r", "f", "x", ""]


@pytest.mark.parametrize("seed", range(12))
def test_no_keys_among_the_rolls_wound_anyone_but_through_the_roll_meant(both, seed):
    gm, chance = both, random.Random(seed)
    steps = len(gm.fight.done)
    gm.press("Tab")
    # A GM who is not looking means each answer for the next roll of the list as it stood.
    meant = [roll.id for roll in gm.fight.state.rolls]
    for _ in range(40):
        start = len(gm.fight.done)
        if chance.random() < 0.15:
            gm.press(chance.choice(["Tab", "Shift+Tab"]))
            rows = [row for row in gm.window.rolls.rows if row.isVisible()]
            at = [row.isAncestorOf(gm.window.focusWidget()) for row in rows]
            meant = [row.roll.id for row in rows[at.index(True) :]] if rows else []
            continue
        gm.type(chance.choice([str(chance.randint(3, 18)), chance.choice(SLIPS)]))
        gm.press(chance.choice(["Return", "Return", "Enter", "Space"]))
        for done in gm.fight.done[start:]:
            assert isinstance(done.action, AnswerRolls)
            assert [one.roll for one in done.action.answers] == [meant.pop(0)]
        assert not gm.window.line.field.text()
        if chance.random() < 0.8:
            gm.press("Ctrl+A", "Backspace")
    assert len(gm.fight.done) > steps


class TestWhatIsBegunInARow:
    @pytest.mark.parametrize(("modifier", "line"), [("-1", "fails"), ("+0", "passes")])
    def test_rolling_for_the_foes_counts_a_modifier(self, both, monkeypatch, modifier, line):
        load_the_dice(monkeypatch)
        both.fill(both.window.rolls.rows[3].modifier, modifier)
        both.press("Ctrl+R")
        assert any(f"Orc {line} “knockdown”, 10 vs" in one.text for one in both.fight.log)
        assert "Not used" not in said(both)

    def test_a_players_modifier_waits_for_the_player(self, both):
        both.fill(both.window.rolls.rows[0].modifier, "-2")
        both.press("Ctrl+R")
        assert (len(both.owed), both.window.rolls.rows[0].modifier.text()) == (3, "-2")

    def test_a_modifier_that_cannot_be_read_stops_the_rolling(self, both):
        both.fill(both.window.rolls.rows[3].modifier, "999")
        both.press("Ctrl+R")
        assert (len(both.owed), both.window.rolls.rows[3].modifier.text()) == (5, "999")
        assert "A modifier is at most" in both.notice

    @pytest.mark.parametrize("by_words", [True, False])
    def test_rolling_for_the_foes_keeps_the_chosen_defense(self, gm, monkeypatch, by_words):
        load_the_dice(monkeypatch)
        gm.program.controller.store.settings.update(lambda old: old.but(foes_roll=None))
        seat(gm, {"name": "Ann", "side": "party", "attacks": [AXE]}, {"name": "Orc", "parry": 12})
        gm.type("/a orc axe\n10\n")
        row = gm.window.rolls.rows[0]
        if by_words:
            gm.type("dodge retreat")
        else:
            gm.click(row.defenses.buttons["dodge"])
            gm.click(row.defenses.tick)
        gm.press("Ctrl+R")
        # Dodge 8, and +3 for the retreat.
        assert "10 vs 11" in gm.fight.log[-1].text
        assert "Not used" not in said(gm)

    def test_a_modifier_whose_roll_is_answered_elsewhere_is_listed(self, both):
        both.fill(both.window.rolls.rows[3].modifier, "-3")
        both.press("Escape")
        both.hit("/roll orc knockdown 9")
        assert "Not used: -3." in said(both)

    @pytest.mark.parametrize("letter", ["r", "p", "f", "x"])
    def test_a_button_never_replaces_a_typed_total(self, hero, letter):
        row = hero.window.rolls.rows[0]
        hero.type("\t9")
        hero.click(row.buttons[letter])
        assert (answers(hero), row.total.text()) == ([], "9")
        assert "A total is typed" in said(hero)
        hero.press("Return")
        assert answers(hero) == [("Hero", "consciousness", 9)]


class TestANumberAloneInTheLine:
    def is_refused(self, gm):
        hits = len(gm.fight.strikes())
        gm.press("Escape")
        gm.type("4\n")
        asked = gm.window.line.preview.text().startswith("Is that a roll?")
        assert len(gm.fight.strikes()) == hits + (not asked)
        gm.press("Escape")
        return asked

    def test_it_is_a_hit_while_the_rolls_of_a_wound_wait(self, hero):
        assert not self.is_refused(hero)

    @pytest.mark.parametrize("line", ["/check hero per", "/bandage hero 12"])
    def test_it_is_refused_for_as_long_as_a_roll_that_was_asked_for_waits(self, hero, line):
        hero.answer(3, 3, 3)
        hero.hit(line)
        assert self.is_refused(hero)
        hero.hit("orc 1 cr")
        assert self.is_refused(hero)

    def test_it_is_refused_just_after_a_turn_brings_up_a_roll(self, hero):
        hero.answer(3, 3, 3)
        while not hero.owed:
            hero.press("Space")
        assert self.is_refused(hero)
        hero.hit("orc 1 cr")
        assert not self.is_refused(hero)
