"""Armor is typed, and shown back, as the books print it."""

import pytest

from tracker.dice.damage import DamageType
from tracker.model.switches import Switches
from tracker.ui.widgets.armor_cell import armor_cell


@pytest.fixture
def tab(gm):
    gm.add("Orc")
    gm.press("Ctrl+E", "Alt+2")
    gm.click(gm.dialog.armor.add)
    return gm.dialog.armor


@pytest.mark.parametrize(
    ("name", "figure", "cr_cut_imp_pi", "flexible", "ballistic"),
    [
        ("Vest", "12/5*", [5, 12, 5, 12], True, True),
        ("Shirt", "4/2*", [2, 4, 4, 4], True, False),
        ("Heavy mail", "9/4*", [4, 9, 9, 9], True, False),
        ("Cuirass", "6", [6, 6, 6, 6], False, False),
    ],
)
def test_a_figure_is_read_and_shown_back(gm, tab, name, figure, cr_cut_imp_pi, flexible, ballistic):
    gm.type(f"{name}\t{figure}\n")
    (piece,) = gm["Orc"].sheet.armor
    assert [piece.book_dr(DamageType(one)) for one in ("cr", "cut", "imp", "pi")] == cr_cut_imp_pi
    assert (piece.flexible, piece.ballistic) == (flexible, ballistic)
    gm.press("Ctrl+E", "Alt+2")
    assert gm.dialog.armor.editor.form["dr"].text() == figure
    assert gm.table(gm.dialog.armor.list) == [{"Piece": name, "DR": figure}]


def test_the_meaning_of_a_split_is_said_and_can_be_changed(gm, tab):
    gm.type("Hide\t8/6")
    meaning = tab.editor.dr.meaning
    assert meaning.currentText() == "DR 6, and 8 against cutting and piercing"
    gm.choose(meaning, "DR 8, and 6 against crushing")
    gm.fill(tab.editor.form["dr"], "9/6")
    gm.click(tab.editor.form["flexible"])
    assert tab.editor.form["dr"].text() == "9/6*"
    gm.press("Return")
    (piece,) = gm["Orc"].sheet.armor
    assert (piece.dr, piece.dr_vs, piece.flexible) == (9, {"cr": 6}, True)


@pytest.mark.parametrize(
    ("typed", "says"), [("lots", "as the book prints"), ("5/12", "12/5"), ("9999999", "at most")]
)
def test_a_bad_figure_is_refused_and_kept(gm, tab, typed, says):
    gm.type(f"Vest\t{typed}\n")
    assert says in gm.dialog.problem.text()
    assert tab.editor.form["dr"].text() == typed


def test_a_vest_and_its_plate_show_both_figures(gm, tab):
    gm.type("Vest\t12/5*")
    gm.push("Torso only")
    gm.click(tab.add)
    gm.type("Plate\t23")
    gm.push("Torso only")
    gm.click(tab.editor.form["insert"])
    both = "Book DR 12/5* + 23 is DR 28 / EP 0"
    assert both in tab.editor.with_ep.text()
    gm.press("Return")
    orc = gm["Orc"]
    assert [piece.locations for piece in orc.sheet.armor] == [("torso", "vitals")] * 2
    assert both in armor_cell(orc, orc.sheet.body.core, Switches())[1]
    gm.hit("/rules edge_protection=off")
    assert "Book DR" not in armor_cell(orc, orc.sheet.body.core, gm.fight.state.rules)[1]
