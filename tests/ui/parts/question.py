"""The question card."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def defenses_in(picker):
    """Those that are open, with the chosen one in brackets."""
    shown = [one for one in picker.buttons.values() if one.isVisible() and one.isEnabled()]
    return [f"[{one.text()}]" if one.isChecked() else one.text() for one in shown]


class Question:
    """One roll that is owed."""

    def __init__(self, gm, row):
        self._gm, self._row = gm, row

    def __str__(self):
        return f"{self._row.who.text()}: {self._row.title.text()} {self.target}"

    @property
    def heading(self):
        """None where it shares that of the roll before it."""
        row = self._row
        return f"{row.who.text()}: {row.cause.text()}" if row.heading.isVisible() else None

    @property
    def target(self):
        return self._row.target.text()

    @property
    def odds(self):
        return self._row.odds.text()

    @property
    def typed(self):
        return self._row.total.text()

    @property
    def modifier(self):
        return self._row.modifier.text()

    @property
    def has_keyboard(self):
        return self._row.total.hasFocus()

    @property
    def is_marked_wrong(self):
        return self._row.total.property("invalid")

    @property
    def defenses(self):
        return defenses_in(self._row.defenses)

    @property
    def giving_ground(self):
        """The label of the tick for it, and whether that is ticked."""
        return self._row.defenses.tick.text(), self._row.defenses.tick.isChecked()

    def defense_tip(self, defense):
        return self._row.defenses.buttons[defense.lower()].toolTip()

    def choose_defense(self, defense):
        self._gm.click(self._row.defenses.buttons[defense.lower()])

    def push(self, label):
        self._gm.push(label, within=self._row)

    def double_click(self, label):
        """On the window, so that the second click goes to whatever is there by then."""
        window, button = self._gm.window, self._gm.button(label, within=self._row)
        point = button.mapTo(window, button.rect().center())
        QTest.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)

    def click(self):
        self._gm.click(self._row.total)

    def fill(self, text):
        self._gm.fill(self._row.total, text)

    def fill_modifier(self, text):
        self._gm.fill(self._row.modifier, text)


class Questions:
    """Mixed into the driver."""

    def answer(self, *totals):
        for total in totals:
            self.hit(total)

    @property
    def questions(self):
        return [Question(self, row) for row in self.window.page.question.rows if row.isVisible()]

    @property
    def question(self):
        return self.questions[0]

    @property
    def owed(self):
        return list(map(str, self.questions))

    @property
    def said_of_answers(self):
        """Why one was refused, or what was typed and not used."""
        label = self.window.page.question.problem
        return label.text() if label.isVisible() else ""
