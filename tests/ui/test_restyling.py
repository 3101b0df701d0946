"""A change of theme or text size builds the window afresh, and must lose nothing."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from table_play import AXE, RIFLE, seat

from tracker.ui.main_window import MainWindow
from tracker.ui.widgets import theme


def test_choices_on_the_card_are_kept(gm):
    seat(gm, {"name": "Orc", "attacks": [AXE, RIFLE]}, {"name": "Wolf"})
    gm.press("Down", "Alt+Down")
    gm.choose(gm.window.page.card.location, "Skull")
    gm.fill(gm.window.page.card.options.yards, "25")
    gm.fill(gm.window.page.card.options.words, "side")
    old = gm.window
    gm.press("Ctrl+Shift+D")
    assert gm.window is not old
    card = gm.window.page.card
    options = card.options_for(card.attack)
    assert (card.attack, card.target.currentText()) == (1, "Wolf")
    assert (options.location, options.yards, card.options.words.text()) == ("skull", 25, "side")


def test_half_a_total_is_kept_with_the_keyboard(example):
    gm = example
    gm.press("Tab", "Down")
    gm.type("1")
    gm.press("Ctrl+Shift+D")
    gm.type("2\n")
    assert "12 vs 12" in gm.fight.log[-1].text
    assert gm.owed == ["Hobgoblin: knockdown vs 12"]


def test_a_run_of_presses_is_named_at_once_and_builds_one_window(gm):
    pause, old = gm.program.pause_in_restyling, gm.window
    pause.setInterval(10**7)
    gm.press("Ctrl+Shift+D", "Ctrl+=", "Ctrl+=")
    assert (gm.window, gm.notice) == (old, "Theme: light. Text size: 120%.")
    pause.start(0)
    gm.wait_until(lambda: gm.window is not old)
    assert theme.px(100) > 120


def test_only_a_dragged_panel_is_remembered(gm):
    gm.press("Ctrl+=")
    settings = gm.program.controller.store.settings
    assert list(settings.value.sizes) == ["window"]
    upper = gm.window.page.wounds.parentWidget()
    upper.moveSplitter(upper.sizes()[0] - 20, 1)
    dragged = tuple(upper.sizes())
    gm.press("Ctrl+-")
    assert settings.value.sizes["upper"] == dragged


def turn_dark():
    """As a laptop does at dusk. The new window is built, but has not got the keyboard yet."""
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)


def shown_windows():
    return [
        one
        for one in QApplication.topLevelWidgets()
        if isinstance(one, MainWindow) and one.isVisible()
    ]


def test_keys_typed_while_the_window_is_built_are_kept(example):
    gm, old = example, example.window
    gm.type("wren 1")
    turn_dark()
    QTest.keyClicks(old.line.field, "2 c")
    gm.settle()
    gm.type("ut")
    assert gm.window is not old
    assert shown_windows() == [gm.window]
    assert gm.line.text == "wren 12 cut"


def test_a_hit_entered_while_the_window_is_built_lands_once(example):
    gm, old = example, example.window
    hits = len(gm.fight.strikes())
    gm.type("wren 12 cut")
    turn_dark()
    QTest.keyClick(old.line.field, Qt.Key.Key_Return)
    gm.settle()
    assert gm.window is not old
    assert (len(gm.fight.strikes()), gm.line.text) == (hits + 1, "")


def test_a_dialog_opened_while_the_window_is_built_is_waited_for(example):
    gm, old = example, example.window
    turn_dark()
    old.commands.actions["hit"].trigger()
    gm.settle()
    assert gm.dialog
    assert shown_windows() == [gm.window] == [old]
    gm.press("Escape")
    gm.wait_until(lambda: gm.window is not old)
    assert shown_windows() == [gm.window]


def test_a_second_change_while_the_window_is_built_leaves_one_window(example):
    gm, old = example, example.window
    gm.type("wren 12")
    turn_dark()
    gm.program.controller.store.settings.update(lambda was: was.but(zoom_percent=150))
    turn_dark()
    gm.wait_until(lambda: theme.px(100) > 140 and shown_windows() == [gm.window])
    assert gm.window is not old
    assert gm.line.text == "wren 12"


def test_the_keyboard_is_not_taken_from_another_program(example, monkeypatch):
    gm, old = example, example.window
    asked = []
    monkeypatch.setattr(QApplication, "activeWindow", lambda: None)
    monkeypatch.setattr(MainWindow, "activateWindow", lambda window: asked.append(window))
    turn_dark()
    assert gm.window is not old
    assert gm.window.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    assert (shown_windows(), asked) == ([gm.window], [])


def test_a_warning_stays_until_it_is_closed(gm):
    gm.program.controller.warned.emit("The library was damaged.")
    gm.press("Ctrl+Shift+D")
    assert gm.window.warning.isVisible()
    assert gm.window.warning.message.text() == "The library was damaged."
    gm.click(gm.window.warning.buttons["Close"])
    gm.press("Ctrl+Shift+D")
    assert gm.window.warning.isHidden()


def test_the_players_window_is_carried_over_and_leaves_the_keyboard_alone(example):
    gm = example
    gm.press("Ctrl+Shift+P")
    players, old = gm.dialog, gm.window
    turn_dark()
    gm.wait_until(lambda: gm.window is not old)
    assert gm.dialog is players
    assert players.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
