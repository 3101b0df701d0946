"""The window stays small enough to learn by looking at it."""

import importlib
import pkgutil
import re

from PySide6.QtWidgets import QDialog

import tracker.ui


def leaves(kind):
    for below in kind.__subclasses__():
        yield from leaves(below)
    if not kind.__subclasses__():
        yield kind


def test_the_menus_have_at_most_45_entries(gm):
    menus = [title.menu() for title in gm.window.menuBar().actions()]
    assert sum(not one.isSeparator() for menu in menus for one in menu.actions()) <= 45


def test_at_most_45_commands_have_keys_and_no_two_the_same(gm):
    keyed = [one.keys.split(" or ") for one in gm.commands if one.keys]
    keys = [key for alternatives in keyed for key in alternatives]
    assert len(keyed) <= 45
    assert len(keys) == len(set(keys))
    assert [key for key in keys if re.search(r"Shift\+\d$", key)] == []


def test_there_are_at_most_15_dialogs():
    for module in pkgutil.walk_packages(tracker.ui.__path__, "tracker.ui."):
        importlib.import_module(module.name)
    ours = {one.__name__ for one in leaves(QDialog) if one.__module__.startswith("tracker.")}
    assert 0 < len(ours) <= 15, sorted(ours)


def test_a_slash_finds_every_command(example):
    for command in example.commands:
        example.line.put(f"/{command.label.rstrip('…')}")
        assert command.label in example.line.commands


def pass_time(gm, *labels):
    menu = gm.button("Pass time").menu()
    for label in labels:
        menu.popup(gm.window.pos())
        gm.click_entry(menu, next(one for one in menu.actions() if one.text().startswith(label)))


def test_time_passes_by_mouse_and_stops_for_a_players_roll(gm):
    gm.hit("/rules injury=hit_points")
    gm.add("Ann", side="Party")
    gm.hit("ann 3 cut")
    pass_time(gm, "10 minutes")
    assert (gm.fight.state.clock, gm.fight.state.rolls[0].kind) == (60, "bleeding")
    assert gm.notice == "Time stopped for the players’ rolls, with 9 minutes still to pass."
    gm.answer(3)
    gm.wait_until(lambda: gm.fight.state.clock == 600)
    gm.press("Ctrl+Z")
    gm.settle()
    assert gm.fight.state.clock == 60
    pass_time(gm, "The remaining 9 minutes")
    assert gm.fight.state.clock == 600


def test_the_menu_names_those_whom_time_makes_worse_and_can_roll_for_them(gm):
    gm.hit("/rules injury=hit_points")
    gm.add("Ann", side="Party")
    gm.hit("ann 3 cut")
    pass_time(gm, "Roll for the players too")
    assert gm.button("Pass time").menu().actions()[0].text() == "Still bleeding: Ann"
    pass_time(gm, "10 minutes")
    assert (gm.fight.state.clock, gm.fight.state.seconds_pending) == (600, 0)
