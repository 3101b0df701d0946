"""Correcting rolls and hits from the log."""

import pytest
from table_play import load_the_dice

from tracker.model.conditions import Condition


@pytest.fixture
def knocked_out(gm):
    gm.add("Hero", side="Party")
    gm.hit("8 cut")
    gm.answer(15)
    assert gm["Hero"].is_(Condition.UNCONSCIOUS)
    return gm


@pytest.fixture
def correcting(knocked_out):
    knocked_out.log.click("Hit on Hero")
    knocked_out.log.click("stay conscious”")
    assert "15 vs 10" in knocked_out.question.why
    return knocked_out


def test_a_past_roll_takes_a_new_total_and_that_is_undone(correcting):
    gm, before = correcting, correcting.fight
    gm.answer(9)
    assert (gm["Hero"].is_(Condition.UNCONSCIOUS), gm.owed[0]) == (False, "Hero: knockdown vs 10")
    gm.press("Ctrl+Z")
    assert gm.fight == before


@pytest.mark.parametrize("typed", ["", "15"])
def test_an_unchanged_answer_is_no_step(correcting, typed):
    gm, before, undo = correcting, correcting.fight, correcting.undo_label
    gm.type(f"{typed}\n")
    assert (gm.fight, gm.undo_label, gm.question.sentence) == (before, undo, "")


def test_a_total_that_3d_cannot_make_is_refused(correcting):
    gm, before = correcting, correcting.fight
    gm.type("19\n")
    assert (gm.fight, gm.question.typed, gm.question.is_marked_wrong) == (before, "19", True)
    assert "18" in gm.said_of_answers
    assert gm.question.sentence.startswith("Correct: ")


def test_the_programs_new_roll_is_not_shown_before_it_is_taken(correcting, monkeypatch):
    gm, card = correcting, correcting.question
    load_the_dice(monkeypatch)
    shown = card.sentence, card.why, card.needs
    gm.type("r")
    assert (card.sentence, card.why, card.needs) == shown
    gm.press("Return")
    assert any("10 vs 10" in line.text for line in gm.fight.log)


def test_one_of_the_rolls_made_for_all_foes_is_corrected_alone(gm):
    gm.add("Orc", number=2)
    gm.hit("o1 2 cr")
    gm.hit("o2 2 cr")
    gm.hit("/roll foes")
    answered, heard = gm.fight.done[-1].action, gm.log.hear_corrections()
    gm.log.click("Hit on Orc 2")
    gm.log.click("“resist")
    assert heard == [(answered.id, answered.answers[1].roll)]


def test_a_roll_inside_pass_time_says_how_to_change_it(gm):
    gm.add("Orc")
    gm.hit("3 cut")
    gm.hit("/time 10 min")
    gm.log.click("Orc makes")
    gm.press("F8")
    assert (gm.dialog, "inside Pass time" in gm.notice) == (None, True)


def test_a_roll_from_before_the_fights_end_says_why_it_stays(knocked_out):
    knocked_out.hit("/end")
    knocked_out.log.click("Hit on Hero")
    assert "Copy" in knocked_out.log.entries
    knocked_out.press("F8")
    assert (knocked_out.dialog, "before a fight's end" in knocked_out.notice) == (None, True)


@pytest.fixture
def giants(gm):
    """Under hit points and with no armor, a giant loses just what crushing dice come to."""
    gm.hit("/rules injury=hit_points")
    gm.add("Giant", hp=200, number=2)
    return gm


def lost(gm, name):
    return sum(wound.injury for wound in gm[name].wounds.values())


def blast(gm):
    gm.press("Ctrl+B")
    gm.type("8d cr ex")
    gm.push("Everyone")
    gm.fill(gm.dialog.rows[0].yards, "0\t0\n")


STRIKES = {
    "hit": (lambda gm: gm.hit("g1 3d cr"), lambda dialog: [dialog.damage.total]),
    "the table's": (lambda gm: gm.hit("g1 3d cr =7"), lambda dialog: [dialog.damage.total]),
    "burst": (lambda gm: gm.hit("g1 3d 2d cr"), lambda dialog: [one.total for one in dialog.rows]),
    "blast": (blast, lambda dialog: [dialog.total]),
}


@pytest.mark.parametrize("kind", STRIKES)
def test_a_correction_shows_the_total_and_keeps_the_wound(giants, kind):
    gm, (land, totals) = giants, STRIKES[kind]
    land(gm)
    before, injury = gm.fight, lost(gm, "Giant 1")
    gm.press("F8")
    assert sum(int(field.text()) for field in totals(gm.dialog)) == injury
    gm.press("Return")
    assert (gm.dialog, gm.fight) == (None, before)
    gm.press("F8")
    gm.choose(gm.dialog.by.attacker, "Giant 2")
    gm.press("Return")
    assert (gm.fight.strikes()[0].attacker, lost(gm, "Giant 1")) == (gm["Giant 2"].id, injury)


def test_a_burst_of_explosions_stays_on_a_large_area(giants):
    giants.hit("g1 9 8 cr ex")
    giants.press("F8")
    assert [line.location.currentText() for line in giants.dialog.rows] == ["Large area"] * 2


@pytest.mark.parametrize("is_correction", [False, True])
@pytest.mark.parametrize(("damage", "hits"), [("9", 1), ("9 9", 2)])
def test_a_large_area_hit_moved_to_the_torso_is_no_area_attack(giants, damage, hits, is_correction):
    gm = giants
    gm.pick("Giant 1")
    gm.press("Ctrl+E", "Alt+3")
    gm.add_traits("diffuse")
    gm.press("Return")
    gm.type(f"g1 {damage} cr area")
    if is_correction:
        gm.press("Return")
        assert lost(gm, "Giant 1") == 9 * hits
    gm.press("F8" if is_correction else "Tab")
    if hits == 1:
        gm.click_location(gm.dialog.location.figure, "torso")
    else:
        for line in gm.dialog.rows:
            gm.choose(line.location, "Torso")
    gm.press("Return")
    # Anything but an area attack does a Diffuse target at most 2 HP.
    assert lost(gm, "Giant 1") == 2 * hits


def test_an_opened_fight_is_retraced_while_the_window_is_idle(example, qtbot):
    fight = example.fight
    qtbot.waitUntil(lambda: example.program.controller.timeline.is_retraced, timeout=60_000)
    assert fight.done
    assert example.fight is fight
