"""While a roll is owed, a total answers it, among the rolls or in the line, and is no hit."""

import random

import pytest
from table_play import AXE, load_the_dice, seat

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


@pytest.mark.parametrize("way_there", ["\t", ""])
@pytest.mark.parametrize("typed", ["12", "12 ", "12.", "4+5+3", "4 5 3", "4,5,3"])
def test_a_total_or_three_dice_answer_the_roll(hero, way_there, typed):
    hero.type(f"{way_there}{typed}\n")
    assert answers(hero) == [("Hero", "consciousness", 12)]
    assert len(hero.fight.strikes()) == 1


@pytest.mark.parametrize("way_there", ["\t", ""])
def test_3d_has_the_program_roll(hero, way_there):
    hero.type(f"{way_there}3d\n")
    ((_, kind, total),) = answers(hero)
    assert (kind, 3 <= total <= 18, len(hero.fight.strikes())) == ("consciousness", True, 1)


@pytest.mark.parametrize("typed", ["orc 3c", "2", "19", "4 5", "4 5 7", "/undo", "9c"])
def test_anything_else_is_refused_and_kept_there(hero, typed):
    before = hero.fight
    hero.type(f"\t{typed}\n")
    question = hero.question
    assert (hero.fight, question.typed, question.has_keyboard) == (before, typed, True)
    assert "Type a total from 3 to 18" in hero.said_of_answers
    hero.press("Escape")
    assert (question.typed, hero.said_of_answers) == ("", f"Not used: {typed}.")


def test_space_in_an_empty_field_says_that_it_does_not_pass_the_turn(hero):
    before = hero.fight
    hero.type("\t ")
    assert (hero.fight, hero.question.has_keyboard) == (before, True)
    assert "Space passes the turn only from the line" in hero.said_of_answers


@pytest.mark.parametrize("way_there", ["\t", ""])
def test_the_ordinary_run_takes_no_extra_key(both, way_there):
    both.type(f"{way_there}9\n10\n8\n7\n6\n")
    assert both.said_of_answers == ""
    both.hit("orc 1 cr")
    assert [total for *_, total in answers(both)] == [9, 10, 8, 7, 6]
    assert [name for name, *_ in answers(both)] == ["Hero"] * 3 + ["Orc"] * 2


@pytest.mark.parametrize("way_there", ["\t", ""])
def test_dice_after_a_knockout_are_not_used(hero, way_there):
    hero.type(f"{way_there}15\n4 5 3\n2 3 4\n")
    assert hero["Hero"].is_(Condition.UNCONSCIOUS)
    assert hero.fight.done[-1].name == "roll for Hero (stay conscious)"
    assert hero.line.preview.startswith("No roll is owed")
    hero.hit("orc 1 cr")
    assert [str(one.blows[0].hit.damage) for one in hero.fight.strikes()] == ["8 cut", "1 cr"]


def test_after_a_knockout_the_keyboard_is_at_the_first_roll_still_owed(both):
    both.type("\t15\n7\n")
    assert answers(both) == [("Hero", "consciousness", 15), ("Orc", "knockdown", 7)]


def test_a_click_says_where_to_go_on(both):
    both.questions[3].click()
    both.type("7\n8\n")
    assert answers(both) == [("Orc", "knockdown", 7), ("Orc", "pain", 8)]
    assert both.line.has_keyboard


def test_dice_for_a_roll_that_is_not_owed_are_no_hit(gm):
    gm.add("Orc")
    gm.type("\t4 5 3\n\t2 3 4\n")
    assert (gm["Orc"].wounds, gm.said_of_answers, gm.dialog) == ({}, "No roll is owed.", None)


def test_the_next_keys_replace_a_total_that_was_refused(gm):
    gm.add("Orc")
    gm.type("4 5 3\n2c\n")
    assert [str(one.blows[0].hit.damage) for one in gm.fight.strikes()] == ["2 cut"]


def test_totals_with_arrows_between_them_never_land_as_hits(example):
    example.hit("wren 12 tox")
    hits = example.fight.strikes()
    example.press("Tab")
    for total in (17, 9, 11, 17, 17, 9):
        if not example.owed:
            break
        example.type(f"{total}\n")
        example.press("Down")
    assert example.fight.strikes() == hits


@pytest.mark.parametrize("label", ["Roll", "Pass", "Fail", "×"])
def test_a_double_click_answers_one_roll(both, label):
    both.question.double_click(label)
    assert len(answers(both)) == 1
    both.question.push(label)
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
    both.questions[3].fill("1")
    both.press("Ctrl+R")
    both.type("2\n")
    assert (len(both.owed), both.said_of_answers) == (3, "Not used: 1.")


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


class TestWhatIsBegunInARow:
    @pytest.mark.parametrize(("modifier", "line"), [("-1", "fails"), ("+0", "passes")])
    def test_rolling_for_the_foes_counts_a_modifier(self, both, monkeypatch, modifier, line):
        load_the_dice(monkeypatch)
        both.questions[3].fill_modifier(modifier)
        both.press("Ctrl+R")
        assert any(f"Orc {line} “knockdown”, 10 vs" in one.text for one in both.fight.log)
        assert "Not used" not in both.said_of_answers

    def test_a_players_modifier_waits_for_the_player(self, both):
        both.question.fill_modifier("-2")
        both.press("Ctrl+R")
        assert (len(both.owed), both.question.modifier) == (3, "-2")

    def test_a_modifier_that_cannot_be_read_stops_the_rolling(self, both):
        both.questions[3].fill_modifier("999")
        both.press("Ctrl+R")
        assert (len(both.owed), both.questions[3].modifier) == (5, "999")
        assert "A modifier is at most" in both.notice

    @pytest.mark.parametrize("by_words", [True, False])
    def test_rolling_for_the_foes_keeps_the_chosen_defense(self, gm, monkeypatch, by_words):
        load_the_dice(monkeypatch)
        gm.program.controller.store.settings.update(lambda old: old.but(gm_rolls=True))
        seat(gm, {"name": "Ann", "side": "party", "attacks": [AXE]}, {"name": "Orc", "parry": 12})
        gm.type("/a orc axe\n10\n")
        if by_words:
            gm.type("dodge retreat")
        else:
            gm.question.choose_defense("Dodge")
            gm.question.push("Retreat")
        gm.press("Ctrl+R")
        # Dodge 8, and +3 for the retreat.
        assert "10 vs 11" in gm.fight.log[-1].text
        assert "Not used" not in gm.said_of_answers

    def test_a_modifier_whose_roll_is_answered_elsewhere_is_listed(self, both):
        both.questions[3].fill_modifier("-3")
        both.press("Escape")
        both.hit("/roll orc knockdown 9")
        assert "Not used: -3." in both.said_of_answers

    @pytest.mark.parametrize("label", ["Roll", "Pass", "Fail", "×"])
    def test_a_button_never_replaces_a_typed_total(self, hero, label):
        question = hero.question
        hero.type("\t9")
        question.push(label)
        assert (answers(hero), question.typed) == ([], "9")
        assert "A total is typed" in hero.said_of_answers
        hero.press("Return")
        assert answers(hero) == [("Hero", "consciousness", 9)]


class TestATotalInTheLine:
    def test_the_preview_names_the_roll_that_it_answers(self, example):
        example.hit("/roll all pass")
        example.hit("g1 6c")
        hits = example.fight.strikes()
        example.type("4 5 2")
        assert example.line.preview == "Answers Goblin 1’s roll (knockdown) with 11"
        example.press("Return")
        assert answers(example)[-1] == ("Goblin 1", "knockdown", 11)
        assert example.fight.strikes() == hits

    def test_the_preview_gives_away_no_roll(self, hero):
        hero.type("3d")
        assert hero.line.preview.endswith("with the program’s dice")

    def test_it_takes_the_modifier_in_the_rolls_row(self, hero):
        hero.question.fill_modifier("+2")
        hero.press("Escape")
        hero.hit("12")
        assert ("12 vs 12" in hero.fight.log[-1].text, hero.said_of_answers) == (True, "")

    @pytest.mark.parametrize(("typed", "told"), [("9", "9 vs 11"), ("9 parry", "9 vs 13")])
    def test_it_takes_the_defense_that_was_clicked_unless_it_names_one(self, gm, typed, told):
        gm.program.controller.store.settings.update(lambda old: old.but(gm_rolls=True))
        seat(gm, {"name": "Ann", "side": "party", "attacks": [AXE]}, {"name": "Orc", "parry": 12})
        gm.type("/a orc axe\n10\n")
        gm.press("Escape")
        gm.question.choose_defense("Dodge")
        gm.question.push("Retreat")
        gm.hit(typed)
        # A retreat gives Dodge 8 a +3, and Parry 12 a +1.
        assert told in gm.fight.log[-1].text
