"""Every window, with a crowded fight, on the smallest screen."""

import html
import re
from itertools import combinations
from unittest.mock import patch

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QTableView,
    QWidget,
)
from staging import every_window
from support import request

from tracker.rules.odds import odds_of
from tracker.ui.library.browser import Browser
from tracker.ui.odds.bars import OddsBars
from tracker.ui.widgets.basic import ElidedLabel, Label, column, scrolling
from tracker.ui.widgets.cells import PADDING, STRETCH, Cell, CellTable
from tracker.ui.widgets.forms import Choice, Field, Tick
from tracker.ui.widgets.wrapping_table import WrappingTable

SCREEN = QRect(0, 0, 1280, 720)
# A sentence or a list, such as a line of the log.
SENTENCE = re.compile(r", | · |\.$")
# The frame and padding of a field, and the margins that Qt adds.
AROUND_A_FIELDS_TEXT = 14


def shown_in(window, kind=QWidget):
    inside = window.findChildren(QWidget)
    return [x for x in inside if isinstance(x, kind) and x.isVisible() and x.window() is window]


def elided_in(window):
    """Each text that is painted with a part left out, and how it shows."""
    found, elide = {}, QFontMetrics.elidedText

    def watch(metrics, text, *how):
        if (shown := elide(metrics, text, *how)) != text:
            found[text] = shown
        return shown

    with patch.object(QFontMetrics, "elidedText", watch):
        window.grab()
        # With what has yet to be scrolled to.
        for page in window.findChildren(QWidget, "scrolled"):
            if page.isVisible() and page.window() is window:
                page.grab()
    return found


def cells_of(table, role):
    model = table.model()
    rows, columns = range(model.rowCount()), range(model.columnCount())
    return [model.index(row, place).data(role) or "" for row in rows for place in columns]


def choices_in(window):
    return [one.currentText() for one in shown_in(window, QComboBox)]


def elided_numbers(window):
    return [
        f"{text!r} shows as {shown!r}"
        for text, shown in elided_in(window).items()
        if not SENTENCE.search(text) and re.findall(r"\d+", shown) != re.findall(r"\d+", text)
    ]


def lost_words(window):
    """What is elided must be whole in a tooltip, or in the list that drops down from it."""
    tips = [one.toolTip() for one in shown_in(window)]
    for table in shown_in(window, QTableView):
        tips += cells_of(table, Qt.ItemDataRole.ToolTipRole)
    whole = "\n".join([*map(html.unescape, tips), *choices_in(window)])
    return [f"{text!r} cannot be read anywhere" for text in elided_in(window) if text not in whole]


def trailing_sentences(window):
    """A dialog has room to wrap them. Only a choice, or a row of the library, keeps to one line."""
    one_line = choices_in(window)
    for browser in shown_in(window, Browser):
        one_line += cells_of(browser.table, Qt.ItemDataRole.DisplayRole)
    return [
        f"{text!r} trails off"
        for text in (elided_in(window) if isinstance(window, QDialog) else ())
        if SENTENCE.search(text) and text not in one_line
    ]


def cut_off(window):
    """Whatever has less room than it needs, and does not even show that by eliding."""
    return [
        f"{type(one).__name__} {one.accessibleName() or one.text()!r} is cut off"
        for one in shown_in(window, QLabel | QAbstractButton | QLineEdit | OddsBars)
        if lacks_room(one)
    ]


def lacks_room(widget):
    if isinstance(widget, QLineEdit):
        text = widget.text() or widget.placeholderText()
        room = widget.width() - AROUND_A_FIELDS_TEXT
        return text.isdecimal() and widget.fontMetrics().horizontalAdvance(text) > room
    if isinstance(widget, OddsBars):
        return widget.height() < len(widget.bars) * widget.fontMetrics().height()
    if isinstance(widget, ElidedLabel) or not widget.text():
        return False
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    if widget.minimumWidth() == widget.maximumWidth():
        return widget.width() < widget.fontMetrics().horizontalAdvance(widget.text())
    return widget.width() < widget.minimumSizeHint().width()


def cut_rows(window):
    """In a table that wraps, each row must be as tall as its text."""
    return [
        f"{cell.text!r} is cut off by its row"
        for table in shown_in(window, WrappingTable)
        for line in range(table.cells.rowCount())
        for place, cell in enumerate(table.cells.row(line))
        if height_of(cell.text, table, table.columnWidth(place) - PADDING) > table.rowHeight(line)
    ]


def height_of(text, widget, width):
    return (
        widget.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height()
    )


def sideways(window):
    return [
        f"{type(one).__name__} {one.accessibleName()!r} scrolls sideways by {by}"
        for one in shown_in(window, QAbstractScrollArea)
        if (by := one.horizontalScrollBar().maximum())
    ]


def complaints(window):
    problem = getattr(window, "problem", None)
    return [f"opens on {problem.text()!r}"] if problem and problem.text() else []


def overlaps(window):
    found = []
    for parent in (window, *shown_in(window)):
        children = [one for one in parent.children() if isinstance(one, QWidget)]
        shown = [one for one in children if one.isVisible() and not one.isWindow()]
        found += [
            f"{type(one).__name__} and {type(other).__name__} overlap in {type(parent).__name__}"
            for one, other in combinations(shown, 2)
            if one.geometry().intersects(other.geometry())
        ]
    return found


def oversize(window):
    if window.width() <= SCREEN.width() and window.height() <= SCREEN.height():
        return []
    return [f"is {window.width()} × {window.height()}"]


CHECKS = (
    elided_numbers,
    lost_words,
    trailing_sentences,
    cut_off,
    cut_rows,
    sideways,
    overlaps,
    oversize,
    complaints,
)


@pytest.mark.parametrize("zoom", [100, 130, 150])
def test_no_window_is_clipped(gm, monkeypatch, zoom):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: SCREEN)
    gm.program.controller.store.settings.update(lambda old: old.but(zoom_percent=zoom))
    gm.quit()
    gm.launch()
    gm.window.resize(SCREEN.size())
    faults = []
    for name, window in every_window(gm.program):
        # Twice, since a change of size takes a pass for each layout around it.
        gm.settle()
        gm.settle()
        for check in CHECKS:
            faults += [f"{name}: {fault}" for fault in check(window)]
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.fixture
def page(qtbot):
    page = QDialog()
    qtbot.addWidget(page)
    page.resize(400, 200)
    page.show()
    return page


def put(page, widget, *place):
    widget.setParent(page)
    widget.setGeometry(*place)
    widget.show()
    return widget


@pytest.mark.parametrize(
    ("make", "check"),
    [
        (lambda: ElidedLabel("240 / 100"), elided_numbers),
        (lambda: ElidedLabel("Hobgoblin"), lost_words),
        (lambda: ElidedLabel("Bleeding, destroyed"), trailing_sentences),
        (lambda: Label("Hobgoblin"), cut_off),
        (lambda: Label("It bleeds until it is bound", wrap=True), cut_off),
        (lambda: Tick("Force field"), cut_off),
        (lambda: Field("DR", "3000"), cut_off),
        (lambda: scrolling(column(Label("Hobgoblin"))), sideways),
    ],
)
def test_each_check_passes_with_room_and_fails_without(page, make, check):
    widget = put(page, make(), 0, 0, 300, 30)
    assert not check(page)
    widget.resize(35, 30)
    assert check(page)


def test_a_tooltip_saves_elided_words_only_if_it_has_them_all(page):
    label = put(page, ElidedLabel("Hobgoblin chief"), 0, 0, 35, 30)
    label.setToolTip("Hobgoblin")
    assert lost_words(page)
    label.set_text("Hobgoblin chief")
    assert not lost_words(page)


def test_a_sentence_below_the_fold_is_found(page):
    spacer, label = QWidget(), ElidedLabel("Bleeding, destroyed")
    spacer.setFixedHeight(500)
    put(page, scrolling(column(spacer, label)), 0, 0, 60, 100)
    assert trailing_sentences(page)


def test_a_table_wider_than_its_room_is_found(page):
    table = put(page, CellTable("Armor", {"Piece": 50, "DR": 50}), 0, 0, 300, 100)
    table.show_rows([[Cell("Mail"), Cell("4")]])
    assert not sideways(page)
    table.resize(60, 100)
    assert sideways(page)


def test_a_wrapping_table_follows_its_width_and_a_row_too_low_is_found(page, qapp):
    table = put(page, WrappingTable("Triage", {"Also": STRETCH}), 0, 0, 390, 190)
    table.show_rows([[Cell("Bleeding, destroyed, the wound closes in 14 days")]])
    qapp.processEvents()
    one_line = table.rowHeight(0)
    table.resize(120, 190)
    for _ in range(2):
        qapp.processEvents()
    assert not cut_rows(page) + trailing_sentences(page)
    table.setRowHeight(0, one_line)
    assert cut_rows(page)


def test_squeezed_odds_are_found(page):
    bars = put(page, OddsBars(), 0, 0, 300, 200)
    asked = request("2d cut")
    bars.show_odds(odds_of(asked.victim(), asked.attack(), asked.rules))
    assert not cut_off(page)
    bars.setFixedHeight(20)
    assert cut_off(page)


def test_a_number_cut_from_a_cell_is_found_until_its_column_fits(page):
    table = put(page, CellTable("Armor", {"DR": 40}), 0, 0, 300, 100)
    table.show_rows([[Cell("240 / 100")]])
    assert elided_numbers(page)
    table.fit_column(0, 40)
    assert not elided_numbers(page)


def test_widgets_may_touch_but_not_overlap(page):
    put(page, Label("one"), 0, 0, 50, 20)
    other = put(page, Label("other"), 50, 0, 50, 20)
    assert not overlaps(page)
    other.move(49, 0)
    assert overlaps(page)


@pytest.mark.parametrize(
    ("width", "height", "fits"), [(1280, 720, True), (1281, 720, False), (1280, 721, False)]
)
def test_a_window_larger_than_the_screen_is_found(page, width, height, fits):
    page.setMinimumSize(width, height)
    assert (not oversize(page)) is fits


def test_the_rows_of_compare_line_up(example):
    example.pick("Sir Aldric")
    example.menu("Compare odds")
    example.fill(example.dialog.form["damage"], "1d cr")
    example.fill(example.dialog.columns[1].damage, "6d+6 cut [1d]")
    weak, strong = (one.bars for one in example.dialog.columns)
    example.wait_until(lambda: weak.bars and example.dialog.columns[1].left_out.text())
    example.settle()
    assert weak.outcomes[0][0].label != strong.outcomes[0][0].label
    assert [grade.label for grade, _ in weak.bars] == [grade.label for grade, _ in strong.bars]
    assert (weak.y(), weak.height()) == (strong.y(), strong.height())
    for chart in (weak, strong):
        assert sum(chance for _, chance in chart.bars[:-1]) == 1


def test_a_drop_down_list_is_wide_enough_for_what_its_box_elides(page):
    name = "Captain Wilhelmina Featherstonehaugh"
    choice = put(page, Choice("Target", {1: name}), 0, 0, 80, 30)
    choice.showPopup()
    room = choice.view().viewport().width()
    choice.hidePopup()
    assert room >= choice.fontMetrics().horizontalAdvance(name)


def test_a_small_dialog_grows_to_hold_a_long_refusal(example):
    example.press("Ctrl+D")
    height = example.dialog.height()
    example.fill(example.dialog.own.modifier, "until all of them have woken up, " * 6)
    example.settle()
    assert example.dialog.height() > height
    assert not cut_off(example.dialog)
