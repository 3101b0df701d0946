"""The Traits and Armor tabs, the house rules and the Keys page offer things in order."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QLabel
from support import trait_ids

from tracker.ui.widgets import theme


@pytest.mark.parametrize(
    ("clicks", "left"),
    [
        ("swarm", "diffuse swarm"),
        ("acts_while_scattered", "diffuse body_of_swarm scatter acts_while_scattered"),
        ("swarm scatter", "diffuse swarm scatter"),
        ("unliving misty", "diffuse misty"),
        ("fit casts_while_misty diffuse", "fit"),
        ("no_neck detachable_head", "independent_body_parts detachable_head"),
    ],
)
def test_a_trait_brings_what_it_needs_and_drops_what_it_excludes(gm, clicks, left):
    gm.add("Orc")
    gm.press("Ctrl+E", "Alt+3")
    for trait in clicks.split():
        if line := next((one for one in gm.dialog.traits.lines if one.trait == trait), None):
            gm.click(line.remove)
        else:
            gm.add_traits(trait.replace("_", " "))
        assert gm.dialog.problem.text() == ""
    gm.press("Return")
    assert trait_ids(gm["Orc"].sheet) == set(left.split())


def test_an_empty_armor_tab_says_so_and_a_vest_lists_both_its_figures(gm):
    gm.add("Guard")
    gm.press("Ctrl+E", "Alt+2")
    tab = gm.dialog.armor
    assert (tab.empty.isVisible(), tab.editor.isVisible()) == (True, False)
    gm.press("Alt+L")
    gm.type("vest iiia\n")
    assert (tab.empty.isVisible(), tab.editor.isVisible()) == (False, True)
    assert gm.table(tab.list) == [{"Piece": "Vest, NIJ IIIA", "DR": "13/4*"}]


def test_house_rules_stand_under_their_article_and_idle_ones_are_greyed(gm):
    gm.press("F9")
    form, card = gm.dialog.form, gm.dialog.articles["Armor as Dice"]
    assert {"Guns", "Ties on armor dice"} < {one.text() for one in card.findChildren(QLabel)}
    gm.choose(form["injury"], "Hit points")
    assert (form["severity_die"].isEnabled(), form["impact_trauma"].isEnabled()) == (False, True)
    gm.choose(form["injury"], "Conditional")
    gm.choose(form["edge_protection"], "Off")
    assert (form["severity_die"].isEnabled(), form["impact_trauma"].isEnabled()) == (True, False)


def test_the_keys_page_has_a_row_for_each_command_with_a_key(gm):
    lines = gm.key_reference.splitlines()
    for command in (one for one in gm.commands if one.keys):
        assert any(line.endswith(f"| {command.label.rstrip('…')} |") for line in lines)


def test_in_the_dark_a_ticked_box_is_brighter_than_an_empty_one(gm):
    gm.do("theme_dark")
    gm.press("F9")
    assert theme.colors() is theme.DARK

    def brightness():
        picture = gm.dialog.remember.grab().toImage()
        points = ((x, y) for x in range(14) for y in range(picture.height()))
        return sum(picture.pixelColor(x, y).lightness() for x, y in points)

    empty = brightness()
    gm.click(gm.dialog.remember)
    assert brightness() > 1.5 * empty


def test_an_empty_attacks_tab_says_so_until_one_is_added(gm):
    gm.add("Guard")
    gm.press("Ctrl+E", "Alt+4")
    tab = gm.dialog.attacks
    assert (tab.empty.isVisible(), tab.editor.isVisible()) == (True, False)
    gm.press("Alt+A")
    assert (tab.empty.isVisible(), tab.editor.isVisible()) == (False, True)


@pytest.mark.parametrize(("width", "tabs"), [(1100, 5), (1099, 6)])
def test_on_a_narrow_screen_the_sheets_summary_is_a_tab(gm, monkeypatch, width, tabs):
    gm.add("Guard")
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, width, 720))
    gm.press("Ctrl+E", "Alt+6")
    assert gm.dialog.tabs.count() == tabs
    assert gm.dialog.protection.isVisible()


def test_add_lists_the_library_before_a_name_is_typed_and_picks_nothing(gm):
    gm.press("F4")
    assert "Bandit" in [line["Name"] for line in gm.table(gm.dialog.known.table)]
    gm.press("Return")
    assert gm.names == ["Foe"]


def test_with_nothing_deleted_there_is_nothing_to_restore_and_no_empty_page(gm):
    gm.press("Ctrl+Shift+L", "Alt+6")
    assert (gm.dialog.buttons["Restore"].isEnabled(), gm.dialog.page.isVisible()) == (False, False)
