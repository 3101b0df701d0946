"""One roll owed, with the fields and buttons that answer it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tracker.describe.rolls import roll_title, what_to_beat
from tracker.describe.terms import basis
from tracker.dice.rolling import Roller
from tracker.entry.roll_answers import read_result
from tracker.errors import InputError
from tracker.model.answer import answer_to
from tracker.model.combatant import Combatant
from tracker.model.exchange import MOST_MODIFIER
from tracker.model.roll import Check, OwedRoll
from tracker.rules.checks import chance
from tracker.text import number, percent
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import ElidedLabel, Label, button, row, tooltip
from tracker.ui.widgets.forms import Field, NumberField, blaming, whole_number

# Each button stands for a letter that can be typed in place of a total.
_BUTTONS = {"r": "Roll", "p": "Pass", "f": "Fail", "x": "×"}


class RollRow(QWidget):
    answered = Signal(object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.roll: OwedRoll | None = None
        self.who, self.title = ElidedLabel(bold=True), ElidedLabel()
        self.target, self.odds = Label(bold=True), Label(tone="muted", size=12)
        self.modifier = NumberField("Modifier", "±", width=32)
        self.modifier.setToolTip("A modifier to the target (Shift+Tab from the roll)")
        self.total = Field("The table's roll", "3d", width=56)
        self.total.setToolTip("The total, the three dice, or r, p, f or x; then Enter")
        self.buttons = {
            letter: button(text, partial(self.answer, letter)) for letter, text in _BUTTONS.items()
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
        self.modifier.textChanged.connect(self._show_target)

    @property
    def typed(self) -> tuple[str, str]:
        return self.modifier.text(), self.total.text()

    def show_roll(self, roll: OwedRoll, who: Combatant, typed: tuple[str, str]) -> None:
        self.roll = roll
        self.who.set_text(who.name)
        self.title.set_text(roll_title(roll, who))
        check = roll.check if isinstance(roll.check, Check) else None
        self.target.setToolTip(tooltip(basis(check.terms)) if check else "")
        self.total.setPlaceholderText("3d" if check else "total")
        for widget in (self.modifier, self.buttons["p"], self.buttons["f"]):
            widget.setEnabled(check is not None)
        self.modifier.setText(typed[0])
        self.total.setText(typed[1])
        self.total.mark(False)
        self._show_target()

    def answer(self, letter: str | None = None) -> None:
        """Answer with a button's letter, or else with what was typed."""
        assert self.roll
        try:
            with blaming(self.total):
                result = read_result(letter or self.total.text(), Roller(), self.roll.dice)
            answer = answer_to(self.roll, result, modifier_in(self.modifier))
        except InputError as error:
            self.refused.emit(str(error))
            return
        self.answered.emit(answer)

    def _show_target(self) -> None:
        if not (self.roll and isinstance(self.roll.check, Check)):
            self.target.setText(what_to_beat(self.roll) if self.roll else "")
            self.odds.clear()
            return
        try:
            target = self.roll.check.target + modifier_in(self.modifier)
        except InputError as error:
            self.refused.emit(str(error))
            return
        self.target.setText(f"vs {number(target)}")
        self.odds.setText(percent(chance(target)))


def modifier_in(field: NumberField) -> int:
    modifier = 0 if field.value() in ("+", "-") else whole_number(field) or 0
    with blaming(field):
        if abs(modifier) > MOST_MODIFIER:
            raise InputError(f"A modifier is at most ±{MOST_MODIFIER}")
    return modifier
