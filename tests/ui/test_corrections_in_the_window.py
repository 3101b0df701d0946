"""Correcting rolls and hits from the log."""

import pytest

from tracker.model.conditions import Condition


@pytest.fixture
def knocked_out(gm):
    gm.add("Hero", side="Party")
    gm.hit("8 cut")
    gm.answer(15)
    assert gm["Hero"].is_(Condition.UNCONSCIOUS)
    return gm


@pytest.mark.parametrize(
    ("typed", "stays_up"),
    [("10", True), ("11", False), ("4 3 3", True), ("pass", True), ("\t+5", True), ("\t4", False)],
)
def test_a_past_roll_takes_another_answer(knocked_out, typed, stays_up):
    gm, before = knocked_out, knocked_out.fight
    gm.log.double_click("stay conscious")
    dialog = gm.dialog
    assert (dialog.heading.text(), dialog.total.text()) == ("Hero: stay conscious vs 10", "15")
    gm.type(typed)
    assert ("still conscious" in dialog.becomes.text()) == stays_up
    gm.press("Return")
    assert gm["Hero"].is_(Condition.UNCONSCIOUS) != stays_up
    assert len(gm.owed) == (2 if stays_up else 0)
    assert gm.fight != before
    gm.press("Ctrl+Z")
    assert gm.fight == before


@pytest.mark.parametrize("key", ["F8", "Return"])
def test_a_roll_opens_by_key_and_stays_as_it_was_without_a_change(knocked_out, key):
    gm, before = knocked_out, knocked_out.fight
    gm.press("Ctrl+L", "Up", key)
    assert gm.dialog.total.text() == "15"
    gm.press("Return")
    assert (gm.dialog, gm.fight) == (None, before)


def test_an_impossible_total_is_refused_and_the_programs_roll_is_not_given_away(knocked_out):
    gm, before = knocked_out, knocked_out.fight
    gm.log.double_click("stay conscious")
    gm.type("19\n")
    assert ("3 to 18" in gm.dialog.problem.text(), gm.fight) == (True, before)
    gm.fill(gm.dialog.total, "r")
    assert gm.dialog.becomes.text() == "The program rolls it again."


def test_one_of_the_rolls_made_for_all_foes_is_corrected_alone(gm):
    gm.add("Orc", number=2)
    gm.hit("o1 2 cr")
    gm.hit("o2 2 cr")
    gm.press("Ctrl+R")
    (first, _) = gm.fight.done[-1].action.answers
    gm.log.double_click(gm.fight.log[-1].text)
    gm.type("fail\n")
    kept, corrected = gm.fight.done[-2].action.answers
    assert (kept, corrected.result) == (first, "fail")


def test_a_roll_inside_pass_time_says_why_it_stays(gm):
    gm.add("Orc")
    gm.hit("3 cut")
    gm.press("Ctrl+T", "Return")
    gm.log.double_click("Orc makes")
    assert (gm.dialog, "inside Pass time" in gm.notice) == (None, True)


def test_a_roll_from_before_the_fights_end_says_why_it_stays(knocked_out):
    knocked_out.press("Ctrl+Shift+E")
    knocked_out.log.double_click("stay conscious")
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
    gm.type("8d cr\t\t0\t0\n")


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
    gm.choose(gm.dialog.attacker, "Giant 2")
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
