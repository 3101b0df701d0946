"""While a roll is owed, a total answers it, on the card or in the line, and is no hit."""

import random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication
from table_play import AXE, RIFLE, injury, load_the_dice, seat

from tracker.fight.answers import AnswerRolls
from tracker.fight.contests import CallForRolls
from tracker.model.conditions import Condition


def answers(gm):
    actions = (done.action for done in gm.fight.done if isinstance(done.action, AnswerRolls))
    return [
        (gm.fight.state.find(one.combatant).name, one.kind, one.result)
        for action in actions
        for one in action.answers
    ]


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


@pytest.mark.parametrize("on_the_card", [True, False])
@pytest.mark.parametrize("typed", ["12", "12 ", "12.", "4+5+3", "4 5 3", "4,5,3"])
def test_a_total_or_three_dice_answer_the_roll(hero, on_the_card, typed):
    if on_the_card:
        hero.question.click()
    hero.type(f"{typed}\n")
    assert answers(hero) == [("Hero", "consciousness", 12)]
    assert (len(hero.fight.strikes()), hero.line.has_keyboard) == (1, True)


@pytest.mark.parametrize("typed", ["3d", "r"])
def test_the_program_rolls_when_asked_and_gives_nothing_away(hero, typed):
    hero.type(typed)
    assert hero.question.needs == "needs 10 or less · 50%"
    hero.press("Return")
    ((_, kind, total),) = answers(hero)
    assert (kind, 3 <= total <= 18, len(hero.fight.strikes())) == ("consciousness", True, 1)


@pytest.mark.parametrize(("letter", "result"), [("p", "pass"), ("f", "fail"), ("x", "skip")])
def test_a_letter_settles_the_roll(hero, letter, result):
    hero.answer(letter)
    assert answers(hero) == [("Hero", "consciousness", result)]


@pytest.mark.parametrize("typed", ["2", "19", "4 5", "4 5 7", "10 parry"])
def test_a_wrong_total_is_refused_and_kept_until_the_next_replaces_it(hero, typed):
    before = hero.fight
    hero.type(f"{typed}\n")
    assert (hero.fight, hero.question.typed, hero.question.is_marked_wrong) == (before, typed, True)
    assert "Type a total from 3 to 18" in hero.said_of_answers
    hero.answer(9)
    assert (answers(hero), hero.said_of_answers) == ([("Hero", "consciousness", 9)], "")


def test_the_ordinary_run_takes_no_extra_key_and_ends_with_no_card(both):
    both.answer(9, 10, 8, 7, 6)
    assert both.question.sentence == ""
    assert [total for *_, total in answers(both)] == [9, 10, 8, 7, 6]
    assert [name for name, *_ in answers(both)] == ["Hero"] * 3 + ["Orc"] * 2


def test_dice_after_a_knockout_are_not_used(hero):
    hero.type("15\n4 5 3\n2 3 4\n")
    assert hero["Hero"].is_(Condition.UNCONSCIOUS)
    assert hero.fight.done[-1].name == "roll for Hero (stay conscious)"
    assert hero.line.preview.startswith("No roll is owed")
    hero.hit("orc 1 cr")
    assert [str(one.blows[0].hit.damage) for one in hero.fight.strikes()] == ["8 cut", "1 cr"]


def test_a_roll_that_is_brought_forward_takes_the_total_also_after_an_undo(both):
    assert both.question.then[0] == "Hero: knockdown vs 10"
    both.question.bring_forward("Orc: knockdown")
    assert both.question.sentence.startswith("Does Orc avoid knockdown after a ")
    both.answer(7)
    both.press("Ctrl+Z")
    both.answer(8, 9)
    both.question.bring_forward("Hero: resist")
    both.answer(6)
    assert answers(both) == [
        ("Orc", "knockdown", 8),
        ("Hero", "consciousness", 9),
        ("Hero", "pain", 6),
    ]


def test_a_new_call_comes_before_a_roll_that_was_brought_forward(both):
    both.question.bring_forward("Orc: knockdown")
    both.hit("/check hero dx")
    assert both.question.sentence == "Does Hero make a roll against DX?"


@pytest.mark.parametrize("label", ["Roll", "Pass", "Fail"])
def test_a_double_click_answers_one_roll(both, label):
    both.question.double_click(label)
    assert len(answers(both)) == 1


@pytest.mark.parametrize("panel", ["roster", "log"])
def test_a_total_that_is_typed_in_a_table_answers_too(hero, panel):
    (hero.roster.view if panel == "roster" else hero.log.table).setFocus()
    hero.answer(9)
    assert answers(hero) == [("Hero", "consciousness", 9)]


def test_the_menu_waives(hero):
    hero.question.option("Waive")
    assert answers(hero) == [("Hero", "consciousness", "skip")]


class TestABareEnter:
    def test_it_rolls_once_and_not_straight_after_another(self, both):
        both.type("9\n\n")
        assert len(answers(both)) == 1
        both.line.pause()
        both.type("\n\n")
        assert len(answers(both)) == 2

    def test_a_held_key_never_rolls(self, hero):
        hero.line.pause()
        held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier(0), "", True)
        QApplication.sendEvent(hero.line.field, held)
        assert answers(hero) == []


class TestTheMargin:
    @pytest.fixture
    def burst(self, gm):
        """Three shots at 15, with Rcl 2."""
        seat(gm, {"name": "Ann", "side": "party", "attacks": [RIFLE]}, {"name": "Orc"})
        gm.hit("/a orc rifle @2 x3")
        return gm

    def test_pass_on_a_burst_and_on_its_dodge_asks_for_it(self, burst):
        burst.question.push("Pass")
        assert (answers(burst), burst.question.margins[:2]) == ([], ["by 0", "by 1"])
        burst.question.push("by 4")
        assert burst.question.sentence == "Ann hits Orc with Rifle, 3 times. Which defense?"
        burst.answer("p")
        burst.question.push("by 1")
        assert [total for *_, total in answers(burst)] == [11, 7]
        assert [roll.kind for roll in burst.fight.state.rolls] == ["damage"]

    def test_a_total_will_do_and_a_plain_miss_needs_none(self, burst):
        burst.question.push("Pass")
        burst.answer(13)
        assert "2 times" in burst.question.sentence
        burst.press("Ctrl+Z")
        burst.question.push("Fail")
        assert burst.owed == []

    def test_failing_knockdown_by_5_knocks_out(self, hero):
        hero.answer(9)
        hero.question.push("Fail")
        hero.question.push("by 5")
        assert hero["Hero"].is_(Condition.UNCONSCIOUS)


@pytest.mark.parametrize(
    ("rules", "line", "dice", "why"),
    [
        ("guns=rolled", "axe", "2d", ""),
        ("guns=rolled", "axe strong", "2d+2", "Axe does 2d cr. All-Out Attack (Strong): 2d+2."),
        ("guns=armor_dice", "rifle @2", "3d", "5d against 2d (DR 7) of hard armor leaves 3d."),
        ("guns=rolled", "rifle @100", "5d", "Your total will be halved, past half-damage range."),
    ],
)
def test_the_card_says_why_the_dice_differ(gm, rules, line, dice, why):
    ann = {"name": "Ann", "side": "party", "attacks": [AXE, RIFLE | {"damage": "5d pi"}]}
    seat(gm, ann, {"name": "Orc", "armor": [{"dr": 7}]})
    for step in (f"/rules {rules}", f"/a orc {line}", "p"):
        gm.hit(step)
    gm.question.push("No defense")
    assert gm.question.needs == f"roll {dice}"
    assert gm.question.why.endswith(why) if why else not gm.question.why


def test_a_players_attack_takes_one_input_for_each_of_their_rolls(gm, monkeypatch):
    load_the_dice(monkeypatch)
    gm.do("gm_rolls")
    seat(gm, {"name": "Ann", "side": "party", "attacks": [AXE]}, {"name": "Orc"})
    gm.hit("/a orc axe")
    assert gm.question.sentence == "Ann attacks Orc with Axe. Does it hit?"
    gm.answer(9)
    assert gm.question.sentence == "Ann hits Orc with Axe. How much damage?"
    gm.answer(7)
    assert (injury(gm, "Orc"), gm.owed) == (7, [])


SLIPS = ["12 ", "12.", "4+5+3", "4 5 3", "3d", "2", "19", "4 5", "10 parry", "r", "f", "x", "p"]


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_answers_wounds_anyone_wherever_it_is_typed(both, seed):
    gm, chance = both, random.Random(seed)
    steps = len(gm.fight.done)
    for _ in range(30):
        if not gm.owed:
            gm.press("Escape")
            gm.hit("/check all dx")
        if chance.random() < 0.25:
            gm.press(chance.choice(["Tab", "Escape", "Down"]))
        gm.type(chance.choice([str(chance.randint(3, 18)), chance.choice(SLIPS)]))
        gm.press(chance.choice(["Return", "Enter"]))
    taken = {type(done.action) for done in gm.fight.done[steps:]}
    assert taken - {CallForRolls} == {AnswerRolls}


class TestWhatIsBegunOnTheCard:
    @pytest.mark.parametrize(("modifier", "line"), [("−1", "fails"), ("+1", "passes")])
    def test_rolling_for_the_foes_counts_a_modifier(self, both, monkeypatch, modifier, line):
        load_the_dice(monkeypatch)
        both.question.bring_forward("Orc: knockdown")
        both.question.set_modifier(modifier)
        both.question.push("Roll for foes")
        assert any(f"Orc {line} “knockdown”, 10 vs" in one.text for one in both.fight.log)
        assert (both.notice, "Roll for foes" in both.buttons) == (None, False)

    def test_a_players_modifier_and_total_wait_for_the_player(self, both):
        both.question.set_modifier("+2")
        both.type("12")
        both.press("Ctrl+R")
        assert (len(both.owed), both.question.needs) == (3, "12 makes 12 by 0 · with +2")
        both.press("Return")
        assert ("12 vs 12" in both.fight.log[-1].text, both.notice) == (True, None)

    def test_a_modifier_can_be_typed(self, hero):
        hero.answer("12 +2")
        assert "12 vs 12" in hero.fight.log[-1].text

    def test_rolling_for_the_foes_never_replaces_a_typed_total(self, both):
        both.question.bring_forward("Orc: knockdown")
        both.type("9")
        both.press("Ctrl+R")
        assert (len(both.owed), both.question.typed) == (5, "9")
        assert "A total is typed" in both.notice

    @pytest.mark.parametrize("by_words", [True, False])
    def test_rolling_for_the_foes_keeps_the_chosen_defense(self, gm, monkeypatch, by_words):
        load_the_dice(monkeypatch)
        seat(gm, {"name": "Ann", "side": "party", "attacks": [AXE]}, {"name": "Orc", "parry": 12})
        gm.type("/a orc axe\n10\n")
        if by_words:
            gm.type("dodge retreat")
        else:
            gm.question.choose_defense("Dodge")
            gm.question.push("Retreat")
        gm.press("Ctrl+R")
        # Dodge 8, and +3 for the retreat.
        assert ("10 vs 11" in gm.fight.log[-1].text, gm.line.text) == (True, "")

    def test_a_modifier_whose_roll_is_answered_elsewhere_is_told_of(self, hero):
        hero.question.set_modifier("−3")
        hero.hit("/roll hero consciousness 9")
        assert hero.notice.startswith("Not used: the modifier of −3")

    @pytest.mark.parametrize("label", ["Pass", "Fail"])
    def test_a_button_never_replaces_a_typed_total(self, hero, label):
        hero.type("9")
        hero.question.push(label)
        assert (answers(hero), hero.question.typed) == ([], "9")
        assert "A total is typed" in hero.said_of_answers
        hero.question.push("OK")
        assert answers(hero) == [("Hero", "consciousness", 9)]

    @pytest.mark.parametrize(("typed", "told"), [("9", "9 vs 11"), ("9 parry", "9 vs 13")])
    def test_a_total_takes_the_defense_that_was_clicked_unless_it_names_one(self, gm, typed, told):
        seat(gm, {"name": "Ann", "side": "party", "attacks": [AXE]}, {"name": "Orc", "parry": 12})
        gm.type("/a orc axe\n10\n")
        gm.question.choose_defense("Dodge")
        gm.question.push("Retreat")
        gm.hit(typed)
        # A retreat gives Dodge 8 a +3, and Parry 12 a +1.
        assert told in gm.fight.log[-1].text


class TestCorrecting:
    @pytest.fixture
    def wrong(self, hero):
        hero.answer(9)
        line = hero.fight.log[-1]
        hero.window.page.space.correction_wanted.emit(line.action, line.roll)
        return hero

    def test_the_card_shows_the_old_answer_and_takes_a_new_one(self, wrong):
        assert wrong.question.sentence.startswith("Correct: Does Hero stay conscious")
        assert "9 vs 10" in wrong.question.why
        wrong.answer(15)
        assert (answers(wrong), wrong.owed) == ([("Hero", "consciousness", 15)], [])

    @pytest.mark.parametrize("way", ["Cancel", "OK", "Escape"])
    def test_it_is_left_with_nothing_changed(self, wrong, way):
        before = wrong.fight
        wrong.press(way) if way == "Escape" else wrong.question.push(way)
        assert (wrong.fight, wrong.owed[0]) == (before, "Hero: knockdown vs 10")

    def test_a_modifier_alone_keeps_the_total(self, wrong):
        wrong.question.set_modifier("−2")
        wrong.question.push("OK")
        assert wrong["Hero"].is_(Condition.UNCONSCIOUS)
