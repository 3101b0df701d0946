import sys

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFont, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from tracker.storage.fight_store import FightStore
from tracker.storage.folders import Folders
from tracker.ui.app import Program


class GM:
    """Works the real window with keys and clicks, and reads what it shows."""

    def __init__(self, application, monkeypatch):
        self._application, self._monkeypatch = application, monkeypatch
        self.inputs = 0
        self.launch()

    def launch(self, **options):
        self.program = Program(self._application, FightStore(Folders.of_user()))
        self.program.pause_in_restyling.setInterval(0)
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
        return self.window.notice.message.text() if self.window.notice.isVisible() else None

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

    def click(self, widget, point=None):
        if point is None:
            point = QPoint(min(8, widget.width() // 2), widget.height() // 2)
        assert widget.isVisible()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.inputs += 1
        self.settle()

    def double_click_in_log(self, words):
        table = self.window.log.table
        line = next(n for n, row in enumerate(self.table(table)) if words in row["Entry"])
        table.scrollTo(table.model().index(line, 1))
        point = table.visualRect(table.model().index(line, 1)).center()
        self.click(table.viewport(), point)
        QTest.mouseDClick(table.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.settle()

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
        for _ in range(5000):
            if holds():
                return
            self.settle()
        raise AssertionError("it never came to pass")

    def drop(self, *paths):
        """Drops files on the window, and waits until the review has read them."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        place = self.window.roster.viewport()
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

    def pick(self, name):
        """By the arrow keys."""
        for _ in self.names:
            (chosen, *_) = self.window.roster.selected()
            if chosen.name == name:
                return
            self.press("Down" if self.names.index(chosen.name) < self.names.index(name) else "Up")

    def hit(self, line):
        self.type(f"{line}\n")
        assert not self.window.line.field.text(), self.window.line.preview.text()

    def answer(self, *totals):
        self.press("Tab")
        for total in totals:
            self.type(f"{total}\n")
        self.press("Escape")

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
        return next(row for row in self.table(self.window.roster) if row["Combatant"] == name)

    def wound(self, location):
        """What the wound panel says of a location, hurt or not, in short."""
        panel, rules = self.window.wounds, self.fight.state.rules
        armor_heading = panel.table.model().headerData(1, Qt.Orientation.Horizontal)
        size_heading = "Severity" if rules.injury == "conditional" else "Injury"
        row = {"Location": location, armor_heading: "", size_heading: ""}
        row |= {"Shock": "", "Pain": "", "Bleeds": ""}
        for box in panel.list.boxes:
            if box.place.text() == location:
                row[armor_heading] = box.armor.text().replace("DR ", "").replace("EP ", "")
                row[size_heading] = _size_in_short(box)
                shown = {name: label.text() for name, label in box.figures.items()}
                return row | {
                    name: text for name, text in shown.items() if text not in ("none", "no")
                }
        return next(
            row | {armor_heading: line[armor_heading]}
            for line, group in zip(self.table(panel.table), panel.table.groups, strict=True)
            if location in [one.name for one in group]
            or location.lower() in line["Armor"].lower().split(", ")
        )

    @property
    def owed(self):
        rows = (row for row in self.window.rolls.rows if row.isVisible())
        return [f"{row.who.text()}: {row.title.text()} {row.target.text()}" for row in rows]


def _size_in_short(box):
    """Such as "Minor −4" or "−7 HP", or "−1 crippled" for a part that is out of use."""
    word, _, size = box.grade.accessibleName().partition(" · ")
    size = size.removeprefix("severity ").removesuffix(" HP")
    if size and box.remarks.text().startswith("This part is"):
        return f"{size} {word.lower()}"
    return f"{word} {size}".strip()


@pytest.fixture(scope="session", autouse=True)
def usual_font(qapp):
    """Off screen, only Linux knows which family is the usual one."""
    if sys.platform == "win32":
        qapp.setFont(QFont(["Segoe UI", "DejaVu Sans"]))


@pytest.fixture
def gm(qapp, qtbot, monkeypatch):
    gm = GM(qapp, monkeypatch)
    yield gm
    gm.quit()


@pytest.fixture
def example(gm):
    gm.press("Ctrl+Shift+X")
    return gm
