"""The rolls owed, waiting without holding anything up."""

import re
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.describe.rolls import roll_title
from tracker.describe.terms import basis
from tracker.dice.expression import THREE_DICE
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.answers import MOST_MODIFIER, AnswerRolls, Verdict, answer_to
from tracker.model.combatant import Combatant
from tracker.model.roll import OwedRoll
from tracker.rules.checks import chance
from tracker.text import number, percent
from tracker.ui.controller import Controller
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import (
    Card,
    ElidedLabel,
    Label,
    button,
    column,
    command_button,
    heading,
    row,
    scrolling,
    tooltip,
)
from tracker.ui.widgets.forms import NumberField, blaming, whole_number

_MOST_SHOWN = 60
# What can be typed in place of a total. None has the program roll.
_LETTERS: dict[str, Verdict | None] = {"r": None, "p": "pass", "f": "fail", "x": "skip"}


class RollRow(QWidget):
    answered = Signal(object)
    refused = Signal(str)
    strayed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[OwedRoll, Combatant] | None = None
        self.who, self.title = ElidedLabel(bold=True), ElidedLabel()
        self.target, self.odds = Label(bold=True), Label(tone="muted", size=12)
        self.modifier = NumberField("Modifier", "±", width=32)
        self.modifier.setToolTip("A modifier to the target (Shift+Tab from the roll)")
        self.total = NumberField("The table's roll", "3d", width=38)
        self.total.setToolTip("The total of 3d, or r, p, f or x for the buttons; then Enter")
        self.buttons = {
            letter: button(text, partial(self._answer, letter))
            for letter, text in zip(_LETTERS, ("Roll", "Pass", "Fail", "×"), strict=True)
        }
        for made in self.buttons.values():
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.setProperty("small", True)
        self.buttons["x"].setAccessibleName("Waive")
        self.buttons["x"].setToolTip("Waive this roll")
        self.who.setFixedWidth(theme.px(112))
        self.who.elide = Qt.TextElideMode.ElideMiddle
        self.odds.setFixedWidth(theme.px(34))
        fields = self.modifier, self.total, *self.buttons.values()
        layout = row(self.who, self.title, self.target, self.odds, *fields, spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.total.returnPressed.connect(self._answer)
        self.total.textEdited.connect(self._check_it_is_a_roll)
        self.modifier.returnPressed.connect(self.total.setFocus)
        self.modifier.textChanged.connect(self._show_target)

    def show_roll(self, roll: OwedRoll, who: Combatant, typed: tuple[str, str]) -> None:
        self.shown = roll, who
        self.who.set_text(who.name)
        self.title.set_text(roll_title(roll, who))
        self.target.setToolTip(tooltip(basis(roll.check.terms)))
        self.modifier.setText(typed[0])
        self.total.setText(typed[1])
        self.total.mark(False)
        self._show_target()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.total.clear()
        super().keyPressEvent(event)

    def _check_it_is_a_roll(self, typed: str) -> None:
        if not re.fullmatch(rf"[0-9]*|[{''.join(_LETTERS)}]", typed.lower()):
            self.total.clear()
            self.strayed.emit(typed)

    def _modifier(self) -> int:
        modifier = 0 if self.modifier.value() in ("+", "-") else whole_number(self.modifier) or 0
        with blaming(self.modifier):
            if abs(modifier) > MOST_MODIFIER:
                raise InputError(f"A modifier is at most ±{MOST_MODIFIER}")
        return modifier

    def _show_target(self) -> None:
        try:
            target = self.shown[0].check.target + self._modifier() if self.shown else 0
        except InputError as error:
            self.refused.emit(str(error))
            return
        self.target.setText(f"vs {number(target)}")
        self.odds.setText(percent(chance(target)))

    def _answer(self, letter: str | None = None) -> None:
        assert self.shown
        try:
            answer = answer_to(self.shown[0], self._result(letter), self._modifier())
        except InputError as error:
            self.refused.emit(str(error))
            return
        self.answered.emit(answer)

    def _result(self, letter: str | None) -> int | Verdict:
        typed = letter or self.total.value() or ""
        if typed in _LETTERS:
            return _LETTERS[typed] or Roller().roll(THREE_DICE, "success roll")
        with blaming(self.total):
            if not (typed.isdecimal() and len(typed) < 3 and 3 <= int(typed) <= 18):
                raise InputError("Type 3 to 18, or r, p or f")
        return int(typed)


class RollsPanel(Card):
    # The last roll was answered from the keyboard, which is now free to go elsewhere.
    emptied = Signal()
    # Something that is no roll was typed in a roll's field.
    strayed = Signal(str)

    def __init__(self, controller: Controller, roll_for_foes: QAction) -> None:
        super().__init__()
        self._controller = controller
        self.rows: list[RollRow] = []
        self.problem = ElidedLabel(tone="alarm")
        self._heading = heading("Rolls owed")
        self._remark = Label(tone="muted")
        self._list = column(self._remark, 1, spacing=3)
        self._area = scrolling(self._list)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        roll_all = command_button(roll_for_foes, "Roll all for foes   Ctrl+R")
        roll_all.setProperty("small", True)
        top = row(self._heading, self.problem, roll_all)
        top.setStretch(1, 1)
        self.fill(top, self._area)
        self.setMinimumWidth(theme.px(560))

    def refresh(self) -> None:
        encounter = self._controller.encounter
        rolls = encounter.rolls[:_MOST_SHOWN]
        typed = {r.shown[0].id: (r.modifier.text(), r.total.text()) for r in self.rows if r.shown}
        had_keyboard = self.isAncestorOf(self.window().focusWidget() or self.window())
        while len(self.rows) < len(rolls):
            self._add_row()
        for line, roll in zip(self.rows, rolls, strict=False):
            line.show_roll(roll, encounter.find(roll.combatant), typed.get(roll.id, ("", "")))
            line.show()
        if had_keyboard and not rolls:
            self.emptied.emit()
        elif any(line.total.hasFocus() for line in self.rows[len(rolls) :]):
            self.take_keyboard()
        for line in self.rows[len(rolls) :]:
            line.shown = None
            line.hide()
        waiting = len(encounter.rolls) - len(rolls)
        self._heading.setText(f"Rolls owed ({len(encounter.rolls)})" if rolls else "Rolls owed")
        self._remark.setText(f"{waiting} more follow." if waiting else "None.")
        self._remark.setVisible(bool(waiting) or not rolls)
        self.problem.set_text("")

    def take_keyboard(self) -> None:
        if self.rows and self.rows[0].shown:
            self.rows[0].total.setFocus()
            self._area.ensureWidgetVisible(self.rows[0])

    def _add_row(self) -> None:
        line = RollRow()
        line.answered.connect(
            lambda answer: self._controller.submit(AnswerRolls(answers=(answer,)))
        )
        line.strayed.connect(self.strayed)
        line.refused.connect(self.problem.set_text)
        self._list.insertWidget(len(self.rows), line)
        if self.rows:
            self.setTabOrder(self.rows[-1].total, line.modifier)
        self.setTabOrder(line.modifier, line.total)
        self.rows.append(line)
