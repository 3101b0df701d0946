import pytest
import stat_block_texts as texts
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication


def paste(gm, text):
    QApplication.clipboard().setText(text)
    # The copy is an input too.
    gm.inputs += 1
    gm.press("Ctrl+V")


def test_from_a_stat_block_to_six_in_the_fight_in_four_inputs(gm):
    paste(gm, texts.GRID)
    gm.type("6\n")
    assert gm.names == [f"Kiln Warden {n}" for n in range(1, 7)]
    assert gm.inputs == 4
    assert {(who.side, who.sheet.hp) for who in gm.fight.state.combatants} == {("foe", 22)}
    gm.press("Ctrl+Z")
    assert gm.names == []


def test_pasting_again_adds_more_and_a_namesake_changes_no_one(gm):
    for text in (texts.ANIMAL, texts.ANIMAL, texts.ANIMAL.replace("ST 11", "ST 15")):
        paste(gm, text)
        gm.press("Return")
    assert [who.sheet.st for who in gm.fight.state.combatants] == [11, 11, 15]
    assert sorted(one.creature.st for one in gm.program.controller.library.own) == [11, 15]


@pytest.mark.parametrize("in_roster", [False, True])
def test_only_a_stat_block_is_kept_from_the_line(example, in_roster):
    gm = example
    before = gm.fight
    for text in ("orc 5 cut\n", "/effect orc Big st 14 dx 12 ht 12"):
        (gm.roster if in_roster else gm.line).focus()
        paste(gm, text)
        assert (gm.dialog, gm.line.text) == (None, text.strip())
        gm.press("Escape")
    gm.type("orc")
    (gm.roster if in_roster else gm.line).focus()
    paste(gm, texts.ONE_LINE)
    assert gm.dialog.items[0].entry.name == "Gutter Imp"
    gm.press("Escape")
    paste(gm, "Two lines\nof prose.")
    assert "holds no stat block" in gm.notice
    assert (gm.dialog, gm.line.text, gm.fight) == (None, "orc", before)


@pytest.mark.parametrize("number", ["501", "-1", "six"])
def test_a_bad_number_is_refused(gm, number):
    paste(gm, texts.ANIMAL)
    gm.type(f"{number}\n")
    assert gm.dialog.problem.text().startswith("How many")
    assert (gm.names, list(gm.program.controller.library.own)) == ([], [])


def test_the_review_marks_the_text_and_leaves_it_text(gm):
    text = "😀 <img src=x> lore.\n\nImp\nST 7; DX 14; HT 10; Will ?.\nNotes: 1 < 2 &amp; <b>so</b>"
    paste(gm, text)
    view = gm.dialog.text
    assert view.toPlainText() == text

    def look_of(words):
        view.moveCursor(QTextCursor.MoveOperation.Start)
        assert view.find(words)
        style = view.textCursor().charFormat()
        return style.background().isOpaque(), style.fontUnderline()

    assert look_of("DX 14") == (True, False)
    assert look_of("Will ?") == (True, True)
    assert look_of("lore") == (False, False)
    assert "ST 7, DX 14" in gm.dialog.sheet.toPlainText()


def test_each_creature_of_a_dropped_file_has_its_own_number(gm, tmp_path):
    (tmp_path / "cellar.md").write_text(texts.ROWS)
    gm.drop(tmp_path / "cellar.md")
    gm.type("0")
    gm.press("Down")
    assert "Cellar Toad" in gm.dialog.text.toPlainText()
    gm.type("2\n")
    assert gm.names == ["Cellar Toad 1", "Cellar Toad 2"]
    assert len(gm.program.controller.library.own) == 2


def test_add_takes_a_text_file(gm, tmp_path):
    (tmp_path / "hound.txt").write_text(texts.ANIMAL, encoding="utf-8")
    gm.hit(f"/add {tmp_path / 'hound.txt'}")
    assert gm.names == ["Salt Hound"]
