"""The wheel and Esc change only what the GM meant."""

import pytest
from PySide6.QtWidgets import QComboBox, QScrollArea, QTabBar


@pytest.mark.parametrize("key", ["F2", "Ctrl+B", "F4", "F9", "Ctrl+E", "compare", "Ctrl+Shift+L"])
def test_the_wheel_changes_no_drop_down_or_tab_and_takes_no_keyboard(example, key):
    example.reach(key)
    dialog = example.dialog
    focus = dialog.focusWidget()
    controls = [*dialog.findChildren(QComboBox), *dialog.findChildren(QTabBar)]
    for control in controls:
        for notches in (-1, 1):
            if not control.visibleRegion().isEmpty():
                before = control.currentIndex()
                example.turn_wheel_over(control, notches)
                assert (control.currentIndex(), dialog.focusWidget()) == (before, focus)
    assert controls


def test_the_wheel_over_a_drop_down_scrolls_the_page(example):
    example.press("F9")
    example.dialog.resize(1100, 300)
    example.settle()
    example.turn_wheel_over(example.dialog.form["injury"], -1)
    assert example.dialog.findChild(QScrollArea).verticalScrollBar().value() > 0


def test_a_house_rule_tried_in_a_fight_stays_in_that_fight(example):
    example.press("F9")
    example.choose(example.dialog.preset, "By the book")
    example.press("Return")
    assert example.fight.state.rules.injury == "hit_points"
    example.press("Ctrl+N")
    assert example.fight.state.rules.injury == "conditional"


EDITORS = {
    "sheet": (["Ctrl+E"], lambda dialog: dialog.form["name"], "Gnash"),
    "sheet with a fault": (["Ctrl+E"], lambda dialog: dialog.form["hp"], "1o"),
    "sheet's notes": (["Ctrl+E"], lambda dialog: dialog.basics.notes, "limps"),
    "sheet's armor": (["Ctrl+E", "Alt+2"], lambda dialog: dialog.armor.editor.form["dr"], "9"),
    "body plan": (["Ctrl+E", "Alt+E"], lambda dialog: dialog.form["name"], "Squid"),
    "armor": (["Ctrl+Shift+L", "Alt+2", "Alt+N"], lambda dialog: dialog.form["name"], "Plate"),
    "new foes": (["F4"], lambda dialog: dialog.form["name"], "Troll"),
    "hit's options": (["F2", "Alt+M"], lambda dialog: dialog.form["note"], "run through"),
    "hits": (["Ctrl+B"], lambda dialog: dialog.damage, "8 pi"),
    "a row of hits": (["Ctrl+B"], lambda dialog: dialog.rows[0].damage, "8 pi"),
}


@pytest.mark.parametrize("editor", EDITORS)
def test_typed_work_is_discarded_only_by_a_second_deliberate_step(example, editor):
    gm, (keys, field_of, text), before = example, EDITORS[editor], example.fight
    gm.pick("Sir Aldric")
    gm.reach(*keys)
    dialog = gm.dialog
    field = field_of(dialog)
    gm.fill(field, text)
    gm.press("Escape", "Escape")
    gm.type("o3 9c")
    assert (gm.dialog, dialog.question.isVisible()) == (dialog, True)
    gm.press("Return")
    assert (gm.dialog, dialog.question.isVisible(), field.hasFocus()) == (dialog, False, True)
    assert (field.property("text") or field.property("plainText")) == text
    dialog.close()
    assert dialog.question.isVisible()
    gm.click(dialog.keep_editing)
    gm.click(dialog.cancel)
    gm.press("Alt+Y")
    assert gm.dialog is not dialog
    assert gm.fight == before


@pytest.mark.parametrize("editor", EDITORS)
def test_an_editor_with_no_change_closes_at_once(example, editor):
    example.pick("Sir Aldric")
    example.reach(*EDITORS[editor][0])
    dialog = example.dialog
    example.press("Escape")
    assert example.dialog is not dialog


def test_a_plain_hit_is_dropped_at_once(example):
    example.press("F2")
    example.type("9")
    example.press("Escape")
    assert example.dialog is None


def test_the_full_sheet_guards_what_was_typed_before_it_opened(gm):
    gm.press("F4")
    gm.type("Troll\t20")
    gm.press("Alt+F", "Escape")
    assert (gm.dialog.form["hp"].text(), gm.dialog.question.isVisible()) == ("20", True)
