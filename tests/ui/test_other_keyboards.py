"""The keyboards of laptops, of other countries and of macOS, and files that Finder opens."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QTranslator
from PySide6.QtGui import QKeySequence, QShortcut, qt_set_sequence_auto_mnemonic
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QTextEdit, QWidget

from tracker.entry.example import example_fight
from tracker.storage import encounter_file
from tracker.ui.widgets.keys import native

# A MacBook has these only with Fn.
NEEDS_FN = re.compile(r"\b(F\d+|Del|Ins|Home|End|PgUp|PgDown|Enter)$")
# From Apple's list of Mac keyboard shortcuts, with ⌘ as Ctrl; then Option's dead keys.
MACOS_KEEPS = (
    "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+W Ctrl+Space Ctrl+Alt+Space Ctrl+Tab Ctrl+Shift+Tab "
    "Ctrl+` Ctrl+. Ctrl+Shift+/ Ctrl+Shift+Q Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Shift+6 "
    "Ctrl+Alt+D Ctrl+Alt+Esc Ctrl+F5 F11 Alt+E Alt+I Alt+N Alt+U Alt+`"
)
ALT_GR = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def keys_by_command(gm):
    actions = gm.actions
    return {name: [key.toString() for key in one.shortcuts()] for name, one in actions.items()}


def test_no_command_needs_a_function_key(gm):
    keys = keys_by_command(gm)
    assert [name for name in keys if keys[name] and all(map(NEEDS_FN.search, keys[name]))] == []


def test_no_key_is_taken_twice_or_kept_by_a_system(gm):
    titles = (menu.text() for menu in gm.window.menuBar().actions())
    taken = {QKeySequence.mnemonic(title).toString() for title in titles}
    taken |= {QKeySequence(key).toString() for key in MACOS_KEEPS.split()}
    for name, keys in keys_by_command(gm).items():
        for key in keys:
            assert key not in taken, name
            assert "Ctrl+Alt" not in key, f"{name} would take a character typed with AltGr"
            taken.add(key)


def test_the_second_keys_work_from_the_line(gm):
    gm.press("Ctrl+F")
    gm.type("Orc\n")
    gm.press("Alt+Shift+N")
    assert gm.fight.state.round == 1
    gm.hit("3 cr")
    gm.press("Alt+Shift+Z")
    assert not gm["Orc"].wound("torso").is_open


def test_the_players_window_fills_the_screen_without_f11(example):
    example.press("Ctrl+Shift+P", "Alt+Return")
    assert example.dialog.isFullScreen()


@pytest.mark.parametrize(
    ("modifiers", "text", "typed"),
    [
        (ALT_GR, "@", "@"),
        (ALT_GR, "", ""),
        (Qt.KeyboardModifier.ControlModifier, "@", ""),
        (Qt.KeyboardModifier.AltModifier, "@", "@"),
        (Qt.KeyboardModifier.AltModifier, "q", ""),
    ],
)
def test_a_character_typed_with_alt_gr_reaches_the_line(example, modifiers, text, typed):
    example.roster.view.setFocus()
    QTest.sendKeyEvent(QTest.KeyAction.Click, example.roster.view, Qt.Key.Key_At, text, modifiers)
    assert example.line.text == typed


@pytest.mark.parametrize(("text", "typed", "commands"), [("#", "#", 0), ("3", "", 1)])
def test_option_types_a_sign_where_the_keyboard_has_one_there(example, text, typed, commands):
    field, option, run = example.line.field, Qt.KeyboardModifier.AltModifier, []
    QShortcut(QKeySequence("Alt+3"), example.window, lambda: run.append(1))
    QTest.sendKeyEvent(QTest.KeyAction.Click, field, Qt.Key.Key_3, text, option)
    assert (field.text(), len(run)) == (typed, commands)


def test_mnemonics_and_tab_work_where_the_system_turns_them_off(gm, qapp):
    gm.quit()
    qt_set_sequence_auto_mnemonic(False)
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    gm.launch()
    gm.add("Ann", side="Party")
    assert gm["Ann"].side != "foe"
    gm.press("F2", "Alt+R")
    assert gm.dialog.more.shortcut() == QKeySequence("Alt+M")


class OtherKeyNames(QTranslator):
    """Has Qt word the modifiers in another way, as it does on macOS."""

    def translate(self, context, text, *_):
        names = {"Ctrl": "⌘", "Alt": "⌥", "Shift": "⇧"}
        return names.get(text, text) if context == "QShortcut" else None


@pytest.fixture
def other_key_names(qapp):
    qapp.installTranslator(translator := OtherKeyNames())
    yield
    qapp.removeTranslator(translator)


def words_in(window):
    for widget in window.findChildren(QWidget):
        yield widget.toolTip()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QTextEdit):
            yield widget.toPlainText()


@pytest.mark.parametrize("key", ["Escape", "F1", "F2", "F4", "Ctrl+K", "Ctrl+Shift+L"])
def test_no_label_spells_out_a_modifier(other_key_names, example, key):
    assert "⌘" in native("Ctrl+S")
    example.press(key)
    assert [one for one in words_in(example.window) if re.search(r"(Ctrl|Alt)\+", one)] == []


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "saved.encounter").write_bytes(encounter_file.encode(example_fight()))
    return tmp_path / "saved.encounter"


def test_a_file_from_finder_is_opened(saved, home):
    script = (
        "import sys; from PySide6.QtGui import QFileOpenEvent; from tracker.ui import app;"
        "app.Application.exec = lambda self: not self.sendEvent(self, QFileOpenEvent(sys.argv[1]));"
        "sys.exit(app.run(None, False, None, ''))"
    )
    subprocess.run([sys.executable, "-c", script, saved], check=True)
    assert saved.name in (home / "settings.json").read_text("utf-8")


def test_a_file_from_finder_waits_for_the_dialog_that_is_open(gm, saved):
    gm.press("F4")
    gm.program.open(saved)
    assert gm.names == []
    gm.press("Escape")
    QApplication.processEvents()
    assert "Hobgoblin" in gm.names
