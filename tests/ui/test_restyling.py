"""A change of theme or text size builds the window afresh, and must lose nothing."""

from table_play import AXE, RIFLE, seat

from tracker.ui.widgets import theme


def test_choices_on_the_card_are_kept(gm):
    seat(gm, {"name": "Orc", "attacks": [AXE, RIFLE]}, {"name": "Wolf"})
    gm.press("Down", "Alt+Down")
    gm.choose(gm.window.card.location, "Skull")
    gm.fill(gm.window.card.options.yards, "25")
    gm.fill(gm.window.card.options.words, "side")
    old = gm.window
    gm.press("Ctrl+Shift+D")
    assert gm.window is not old
    card = gm.window.card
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
    upper = gm.window.wounds.parentWidget()
    upper.moveSplitter(upper.sizes()[0] - 20, 1)
    dragged = tuple(upper.sizes())
    gm.press("Ctrl+-")
    assert settings.value.sizes["upper"] == dragged
