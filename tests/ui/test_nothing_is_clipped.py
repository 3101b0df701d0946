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


def shown_in(window):
    inside = window.findChildren(QWidget)
    return [one for one in inside if one.isVisible() and one.window() is window]


def elided_numbers(window):
    found, elide = [], QFontMetrics.elidedText

    def watch(metrics, text, *how):
        shown = elide(metrics, text, *how)
        if re.findall(r"\d+", shown) != re.findall(r"\d+", text):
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
        gm.settle()
        for check in (elided_numbers, overlaps, oversize):
            faults += [f"{name}: {fault}" for fault in check(window)]
    assert not faults, "\n".join(faults)
