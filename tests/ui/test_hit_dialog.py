import json

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen

from tracker.ui.widgets import theme
from tracker.ui.widgets.cells import PADDING


@pytest.fixture
def dialog(example):
    example.pick("Hobgoblin")
    example.press("F2")
    return example.dialog


def test_the_result_follows_each_key(example, dialog):
    example.type("1")
    assert dialog.outcome.bar.accessibleName() == "1 stopped by Mail shirt"
    example.type("3")
    assert (
        dialog.outcome.bar.accessibleName() == "2 stopped by Mail shirt, 5 blunted, 6 cut through"
    )
    assert dialog.outcome.effects.text().startswith("Armor breached")
    example.click(dialog.damage.types["cr"])
    assert dialog.outcome.bar.accessibleName() == "2 stopped by Mail shirt, 11 cr through"


def test_a_control_that_is_set_wins_over_the_text(example, dialog):
    example.type("9(2) imp")
    example.click(dialog.damage.types["burn"])
    example.fill(dialog.damage.divisor, "3")
    assert str(dialog.strike().blows[0].hit.damage) == "9(3) burn"


@pytest.mark.parametrize(
    ("typed", "location"), [("ll", "left_leg"), ("sk", "skull"), ("17", "neck")]
)
def test_a_location_by_name_or_by_the_tables_roll(example, dialog, typed, location):
    example.press("Alt+L")
    example.type(f"{typed}\t9")
    assert dialog.strike().blows[0].hit.location == location


def test_the_arrows_and_the_dice_pick_a_location(example, dialog):
    example.press("Down")
    assert dialog.location.chosen == "vitals"
    example.press("Alt+A")
    assert (
        int(dialog.location.search.text())
        in example["Hobgoblin"].sheet.body.find(dialog.location.chosen).rolls
    )


def test_bad_damage_is_marked_and_kept(example, dialog):
    before = example.fight
    example.type("2d+ cut\n")
    assert "at character 5" in dialog.problem.text()
    assert (dialog.damage.amount.text(), dialog.damage.amount.property("invalid")) == (
        "2d+ cut",
        True,
    )
    assert example.fight == before


def test_an_attack_is_one_pick_and_uses_the_attackers_st(example, dialog):
    example.press("Alt+W", "Down", "Down", "Up")
    assert dialog.damage.instruction.text() == "Roll 2d+1"
    example.type("9")
    assert dialog.outcome.bar.accessibleName().endswith("2 cut through")


def test_overruling_and_a_note(example, dialog):
    example.type("13")
    example.press("Alt+M")
    example.choose(dialog.form["severity"], "Mortal")
    example.fill(dialog.form["note"], "run through")
    example.press("Return")
    assert "(overruled)" in example.fight.log[-1].text
    assert example["Hobgoblin"].wound("torso").note == "run through"
    example.press("F8")
    assert example.dialog.form["note"].isVisible()


def test_apply_and_next_stays_open(example, dialog):
    lines = len(example.fight.log)
    example.type("3")
    example.press("Alt+N")
    example.type("4\n")
    assert [entry.text.split(", ")[2][:5] for entry in example.fight.log[lines:]] == [
        "3 cut",
        "4 cut",
    ]


def test_heavy_armor_is_not_cut_short(gm):
    gm.add("Tank", dr=300)
    gm.press("F2")
    for table, column in ((gm.window.page.wounds.table, 1), (gm.dialog.location.table, 2)):
        text = table.model().index(0, column).data()
        assert table.columnWidth(column) - PADDING >= theme.text_width(text, theme.font())


@pytest.mark.parametrize(
    ("option", "making_it_apply"),
    [
        ("armor_roll", {"armor": [{"dr": 2, "variable": "1d"}]}),
        ("from_behind", {"armor": [{"dr": 2, "facing": "front"}]}),
    ],
)
def test_more_offers_what_applies_to_the_target_and_what_has_been_set(gm, option, making_it_apply):
    gm.add("Plain")
    gm.hit(f"/add {json.dumps({'name': 'Odd'} | making_it_apply)}")
    gm.press("F2", "Alt+M")
    control, offered = gm.dialog.form[option], []
    for name in ("Plain", "Odd"):
        gm.choose(gm.dialog.target, name)
        offered.append(control.isVisible())
    control.set_value(1)
    gm.choose(gm.dialog.target, "Plain")
    assert [*offered, control.isVisible()] == [False, True, True]


def test_more_has_no_edge_without_edge_protection(gm):
    gm.add("Orc")
    gm.press("F9")
    gm.choose(gm.dialog.form["edge_protection"], "Off")
    gm.press("Return", "F2", "Alt+M")
    form = gm.dialog.form
    assert [form[name].isVisible() for name in ("edge", "ep", "dr")] == [False, False, True]


@pytest.mark.parametrize("screen", [(1920, 1080), (1024, 600)])
def test_with_more_open_the_arrows_still_pick_a_location(example, monkeypatch, screen):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, *screen))
    example.press("F2", "Alt+M")
    example.type("9")
    assert not example.dialog.damage.amount.visibleRegion().isEmpty()
    example.fill(example.dialog.form["cover"], "2")
    example.press("Down")
    assert example.dialog.strike().blows[0].hit.location == "vitals"
