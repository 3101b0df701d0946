"""A new theme or text size comes in the same window, and loses nothing."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from table_play import AXE, RIFLE, seat

from tracker.ui.widgets import theme


def shade(widget):
    return widget.grab().toImage().pixelColor(widget.width() // 2, widget.height() - 60).lightness()


def test_a_theme_is_applied_in_place(example):
    gm, page = example, example.window.page
    gm.menu("Dark theme")
    assert (gm.window.page, shade(page.roster) < 70) == (page, True)
    assert [gm.entry(f"{one} theme").isChecked() for one in ("Dark", "Light")] == [True, False]
    gm.menu("Light theme")
    assert shade(page.roster) > 200


def test_the_systems_theme_is_followed(example, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.colors() is theme.DARK


def test_what_is_picked_chosen_and_typed_outlasts_a_new_text_size(gm):
    seat(gm, {"name": "Orc", "attacks": [AXE, RIFLE]}, {"name": "Wolf"})
    gm.roster.click("Wolf")
    gm.press("Alt+Down")
    chosen, window = gm.card.picked_attack, gm.window
    gm.type("wolf 1")
    gm.press("Ctrl+=", "Ctrl+=")
    gm.type("2 cut")
    assert (gm.window, theme.px(100) > 120) == (window, True)
    assert (gm.roster.picked, gm.card.picked_attack) == (["Wolf"], chosen)
    assert (gm.roster.target, gm.line.text) == ("Wolf", "wolf 12 cut")


def test_a_key_works_once_after_a_new_text_size(example):
    gm, steps = example, len(example.fight.done)
    gm.press("Ctrl+=", "Ctrl+-", "F5")
    assert len(gm.fight.done) == steps + 1


def test_the_columns_keep_the_widths_that_they_were_dragged_to(gm):
    page = gm.window.page
    page.moveSplitter(page.sizes()[0] - 60, 1)
    dragged = page.sizes()
    gm.window.close()
    gm.quit()
    gm.launch()
    assert gm.window.page.sizes() == pytest.approx(dragged, abs=3)


def test_a_warning_stays_until_it_is_closed(gm):
    gm.program.controller.warned.emit("The library was damaged.")
    gm.press("Ctrl+=")
    assert gm.warning == "The library was damaged."
    gm.push("Close")
    gm.press("Ctrl+=")
    assert not gm.warning


def test_the_players_screen_stays_open(example):
    example.push("Players’ screen")
    players = example.dialog
    example.do("larger")
    assert example.dialog is players
