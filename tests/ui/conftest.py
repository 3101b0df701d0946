"""The driver of the window tests. It and its parts know how the main window is built."""

import re
import sys
import time

import pytest
from parts.hits import HitTable
from parts.line import Line
from parts.log import Log
from parts.question import Questions
from parts.roster import Roster
from parts.turn_card import TurnCard
from parts.weapons import Weapons
from parts.wounds import WoundPanel
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFont, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog

from tracker.fight.campaign import new_campaign
from tracker.storage.folders import Folders
from tracker.storage.settings import open_settings
from tracker.storage.store import Store
from tracker.ui.app import Program
from tracker.ui.menus.bar import key_reference


class GM(Questions):
    """Works the real window with keys and clicks, and reads what it shows."""

    def __init__(self, application, monkeypatch):
        self._application, self._monkeypatch = application, monkeypatch
        self.inputs = 0
        self.line, self.roster, self.card = Line(self), Roster(self), TurnCard(self)
        self.log, self.wounds = Log(self), WoundPanel(self)
        self.hits, self.weapons = HitTable(self), Weapons(self)
        self.launch()

    def launch(self, **options):
        self.program = Program(self._application, Store(Folders.of_user()))
        self.program.start(**options)
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.settle()

    def quit(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        self.window.hide()
        self.program.controller.store.close()
        self.window.deleteLater()
        self.program.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # As at a real start. Under a style sheet, the next window takes twice as long to build.
        self._application.setStyleSheet("")

    @property
    def window(self):
        return self.program.window

    @property
    def fight(self):
        return self.program.controller.fight

    @property
    def dialog(self):
        shown = [one for one in self.window.findChildren(QDialog) if one.isVisible()]
        return shown[-1] if shown else None

    @property
    def notice(self):
        return _said(self.window.notice) or None

    @property
    def warning(self):
        return _said(self.window.warning)

    @property
    def alarm(self):
        return _said(self.window.alarm)

    @property
    def library_alarm(self):
        return _said(self.window.library_alarm)

    @property
    def remedies(self):
        """The labels of the buttons that the messages have."""
        return list(map(_label, _buttons_in(self.window.tray)))

    @property
    def buttons(self):
        return list(map(_label, _buttons_in(self.dialog or self.window)))

    @property
    def round(self):
        return self.window.page.top_bar.round.text()

    @property
    def undo_label(self):
        return _label(self.window.page.top_bar.undo)

    @property
    def rules_in_force(self):
        return self.window.page.top_bar.rules.text()

    @property
    def saved(self):
        return self.window.page.top_bar.saved.text()

    @property
    def commands(self):
        return self.window.page.space.commands.all

    @property
    def actions(self):
        "Those of the commands, by name."
        return self.window.page.space.commands.actions

    @property
    def key_reference(self):
        return key_reference(self.commands)

    def __getitem__(self, name):
        return next(who for who in self.fight.state.combatants if who.name == name)

    def settle(self):
        QApplication.processEvents()
        # Without a window manager, nothing else hands the keyboard on.
        (self.dialog or self.window).activateWindow()
        QApplication.processEvents()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            focus = QApplication.focusWidget() or self.dialog or self.window
            QTest.keyClick(focus, combination.key(), combination.keyboardModifiers())
            self.inputs += 1
            self.settle()

    def type(self, text):
        for character in text:
            if character in "\t\n":
                self.press("Tab" if character == "\t" else "Return")
            else:
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click,
                    QApplication.focusWidget(),
                    Qt.Key(ord(character.upper()[0]))
                    if character.isascii()
                    else Qt.Key.Key_unknown,
                    character,
                    Qt.KeyboardModifier.NoModifier,
                )
                self.inputs += 1

    def do(self, name):
        """A command that has no key, as its button or its entry under `/` would."""
        assert self.actions[name].isEnabled()
        self.actions[name].trigger()
        self.inputs += 1
        self.settle()

    def reach(self, *steps):
        """Each is a key, or the name of a command that has none."""
        for step in steps:
            self.do(step) if step.islower() else self.press(step)

    def click(self, widget, point=None):
        if point is None:
            point = QPoint(min(8, widget.width() // 2), widget.height() // 2)
        assert widget.isVisible()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.inputs += 1
        self.settle()

    def click_cell(self, table, row, column=0):
        index = table.model().index(row, column)
        table.scrollTo(index)
        point = table.visualRect(index).center()
        self.click(table.viewport(), point)
        return point

    def button(self, label, within=None):
        """The one in sight that has this label."""
        buttons = _buttons_in(within or self.dialog or self.window)
        (button,) = (one for one in buttons if _label(one) == label)
        return button

    def push(self, label, within=None):
        self.click(self.button(label, within))

    def entry(self, label):
        """A menu's entry, by its label without any dots."""
        return self._way_to(label)[-1]

    def entries(self, label):
        """Those of a submenu, as it would open now."""
        menu = self.entry(label).menu()
        menu.aboutToShow.emit()
        return [one for one in menu.actions() if not one.isSeparator()]

    def can(self, label):
        return self.entry(label).isEnabled()

    def menu(self, label, start_of_subentry=None):
        """Chooses an entry with the mouse."""
        title, entry = self._way_to(label)
        assert entry.isEnabled()
        self.click_entry(self.window.menuBar(), title)
        self.click_entry(title.menu(), entry)
        if start_of_subentry is not None:
            # Or it would open only after a delay.
            QTest.keyClick(title.menu(), Qt.Key.Key_Right)
            inside = entry.menu().actions()
            chosen = next(one for one in inside if _label(one).startswith(start_of_subentry))
            self.click_entry(entry.menu(), chosen)

    def click_entry(self, menu, entry):
        point = menu.actionGeometry(entry).center()
        assert menu.isVisible()
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=point)
        self.inputs += 1
        if not entry.menu():
            self.settle()

    def _way_to(self, label):
        (way,) = (
            (title, entry)
            for title in self.window.menuBar().actions()
            for entry in title.menu().actions()
            if _label(entry).rstrip("…") == label
        )
        return way

    def open(self, path):
        self.choose_file(path)
        self.press("Ctrl+O")

    def begin(self, fight):
        """Puts a fight that was made without the window into it."""
        self.program.controller.begin(new_campaign(fight.state.rules, fight))

    def turn_wheel_over(self, widget, notches):
        window = widget.window()
        point = widget.mapTo(window, QPoint(8, widget.height() // 2))
        QTest.wheelEvent(window.windowHandle(), QPointF(point), QPoint(0, 120 * notches))
        self.settle()

    def click_location(self, figure, location_id):
        points = (
            QPoint(x, y) for y in range(0, figure.height(), 2) for x in range(0, figure.width(), 2)
        )
        self.click(
            figure,
            next(
                p for p in points if (at := figure.location_at(QPointF(p))) and at.id == location_id
            ),
        )

    def fill(self, field, text):
        field.setFocus()
        self.press("Ctrl+A", "Backspace")
        self.type(text)

    def choose(self, choice, start_of_label):
        choice.setFocus()
        self.press("Home")
        for _ in range(choice.count()):
            if choice.currentText().startswith(start_of_label):
                return
            self.press("Down")
        raise AssertionError(f"no choice starts with {start_of_label}")

    def choose_file(self, path):
        """Answers the system's file dialog, which tests cannot reach."""
        for name in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    def wait_until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            assert time.monotonic() < deadline, "it never came to pass"
            self.settle()

    def drop(self, *paths):
        """Drops files on the window, and waits until the review has read them."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        place = self.roster.view.viewport()
        arguments = (
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(place, QDragEnterEvent(QPointF(50, 50), *arguments))
        QApplication.sendEvent(place, QDropEvent(QPointF(50, 50), *arguments))
        while self.dialog and self.dialog.is_reading:
            self.settle()

    def add(self, name, hp=10, ht=10, dr=0, number=1, side="Foe"):
        self.press("F4")
        self.type(f"{name}\t{hp}\t{ht}\t{dr}\t{number}\t{side[0]}\n")
        assert self.dialog is None

    def add_traits(self, *texts):
        """On the Traits tab of the sheet that is open."""
        for text in texts:
            self.fill(self.dialog.traits.search, f"{text}\n")

    def pick(self, name):
        """By the arrow keys."""
        for _ in self.names:
            chosen = self.roster.picked[0]
            if chosen == name:
                return
            self.press("Down" if self.names.index(chosen) < self.names.index(name) else "Up")

    def hit(self, line):
        self.type(f"{line}\n")
        assert not self.line.text, self.line.preview

    def table(self, view):
        model = view.model()
        columns = range(model.columnCount())
        headings = [model.headerData(column, Qt.Orientation.Horizontal) for column in columns]
        return [
            {heading: model.index(row, column).data() for column, heading in enumerate(headings)}
            for row in range(model.rowCount())
        ]

    @property
    def names(self):
        return [who.name for who in self.fight.state.combatants]

    def row(self, name):
        return next(row for row in self.roster.rows if row["Combatant"] == name)

    def wound(self, location):
        return self.wounds.in_short(location)


def _said(notice):
    return notice.message.text() if notice.isVisible() else ""


def _buttons_in(widget):
    inside = widget.findChildren(QAbstractButton)
    return [one for one in inside if one.isVisible() and one.window() is widget.window()]


def _label(button_or_entry):
    """As it reads, without the marks for its key."""
    return re.sub("&(.)", r"\1", button_or_entry.text())


@pytest.fixture(scope="session", autouse=True)
def usual_font(qapp):
    """Off screen, only Linux knows which family is the usual one."""
    if sys.platform == "win32":
        qapp.setFont(QFont(["Segoe UI", "DejaVu Sans"]))


@pytest.fixture
def gm(qapp, qtbot, monkeypatch):
    """This GM rolls the foes' dice, so that a test knows every total."""
    open_settings(Folders.of_user().config).update(lambda old: old.but(gm_rolls=True))
    gm = GM(qapp, monkeypatch)
    yield gm
    gm.quit()


@pytest.fixture
def example(gm):
    gm.do("example")
    return gm
