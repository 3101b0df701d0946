"""Every window, with a crowded fight, on the smallest screen."""

import re
from itertools import combinations
from unittest.mock import patch

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics, QScreen
from PySide6.QtWidgets import QLabel, QWidget
from staging import every_window

from tracker.ui.widgets.basic import ElidedLabel, Label
from tracker.ui.widgets.cells import Cell, CellTable

SCREEN = QRect(0, 0, 1280, 720)
# A sentence or a list, such as a line of the log, may trail off; its tooltip has the rest.
SENTENCE = re.compile(r", | · |\.$")


def shown_in(window):
    inside = window.findChildren(QWidget)
    return [one for one in inside if one.isVisible() and one.window() is window]


def elided_numbers(window):
    found, elide = [], QFontMetrics.elidedText

    def watch(metrics, text, *how):
        shown = elide(metrics, text, *how)
        if not SENTENCE.search(text) and re.findall(r"\d+", shown) != re.findall(r"\d+", text):
            found.append(f"{text!r} shows as {shown!r}")
        return shown

    with patch.object(QFontMetrics, "elidedText", watch):
        window.grab()
    for one in shown_in(window):
        is_plain = isinstance(one, QLabel) and not isinstance(one, ElidedLabel)
        if is_plain and re.search(r"\d", one.text()) and is_cut_off(one):
            found.append(f"{one.text()!r} is cut off")
    return found


def is_cut_off(label):
    if label.wordWrap():
        return label.height() < label.heightForWidth(label.width())
    return label.width() < label.sizeHint().width()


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


@pytest.mark.parametrize("zoom", [100, 150])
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
        for check in (elided_numbers, overlaps, oversize):
            faults += [f"{name}: {fault}" for fault in check(window)]
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.fixture
def page(qtbot):
    page = QWidget()
    qtbot.addWidget(page)
    page.resize(400, 200)
    page.show()
    return page


def put(page, widget, *place):
    widget.setParent(page)
    widget.setGeometry(*place)
    widget.show()
    return widget


@pytest.mark.parametrize("kind", [Label, ElidedLabel])
def test_a_number_cut_from_a_label_is_found(page, kind):
    label = put(page, kind("240 / 100"), 0, 0, 300, 30)
    assert not elided_numbers(page)
    label.resize(35, 30)
    assert elided_numbers(page)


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
    example.window.commands.actions["compare"].trigger()
    example.settle()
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
