"""One roll owed, with the fields and buttons that answer it."""

import contextlib
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QWidget

from tracker.describe.exchange import place_name
from tracker.describe.rolls import roll_title, what_to_beat
from tracker.describe.terms import basis
from tracker.dice.rolling import Roller, how_to_roll
from tracker.entry.roll_answers import read_result, with_defense_words
from tracker.errors import InputError
from tracker.model.answer import Answer, answer_to
from tracker.model.encounter import Encounter
from tracker.model.exchange import MOST_MODIFIER
from tracker.model.roll import Roll
from tracker.model.vocabulary import RollKind
from tracker.rules.checks import chance
from tracker.text import number, percent
from tracker.ui.middle.defense_picker import DefensePicker, Picked
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import ElidedLabel, Label, button, column, holder, row, tooltip
from tracker.ui.widgets.forms import Field, NumberField, blaming, whole_number
from tracker.ui.widgets.keys import native

# Each button stands for a letter that can be typed in place of a total.
_BUTTONS = {"r": "Roll", "p": "Pass", "f": "Fail", "x": "×"}
_HOW_TO_ANSWER = "The total, the three dice, or r, p, f or x; then Enter"
_HOW_TO_DEFEND = "The total, with any other choice, as in 10 dodge retreat; then Enter"
_INDENT = 12


class Begun(NamedTuple):
    """What the GM has put into a row so far, which follows its roll from row to row."""

    modifier: str = ""
    total: str = ""
    picked: Picked = Picked()


class RollRow(QWidget):
    answered = Signal(object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.roll: Roll | None = None
        self.who, self.cause = ElidedLabel(bold=True), ElidedLabel(tone="muted")
        self.title, self.defenses = ElidedLabel(), DefensePicker()
        self.target, self.odds = Label(bold=True), Label(tone="muted", size=12)
        self.modifier = NumberField("Modifier", "±", width=32)
        self.modifier.setToolTip(native("A modifier to the target (Shift+Tab from the roll)"))
        self.total = Field("The table's roll", "3d")
        self.buttons = {
            letter: button(text, partial(self.answer, letter)) for letter, text in _BUTTONS.items()
        }
        self.buttons["x"].setAccessibleName("Waive")
        self.buttons["x"].setToolTip("Waive this roll")
        self.who.setMaximumWidth(theme.px(220))
        self.who.elide = self.cause.elide = Qt.TextElideMode.ElideMiddle
        self.odds.setFixedWidth(theme.px(34))
        self._lay_out()
        for made in self.findChildren(QAbstractButton):
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.setProperty("small", True)
            made.installEventFilter(self)
        self.modifier.textChanged.connect(self._show_target)
        self.total.textChanged.connect(self._show_target)
        self.defenses.clicked.connect(self._defense_clicked)

    @property
    def begun(self) -> Begun:
        return Begun(self.modifier.text(), self.total.text(), self.defenses.picked)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # By the second click, another roll has slid under the pointer.
        return event.type() == QEvent.Type.MouseButtonDblClick

    def show_heading(self, name: str, cause: str, is_first_of_group: bool) -> None:
        self.who.set_text(name)
        self.cause.set_text(cause)
        self.heading.setVisible(is_first_of_group)

    def show_roll(self, roll: Roll, encounter: Encounter, begun: Begun) -> None:
        self.roll = roll
        self.title.set_text(_title(roll, encounter))
        is_defense = roll.kind is RollKind.DEFENSE
        if is_defense and roll.exchange:
            self.defenses.show_choices(roll.exchange, begun.picked)
        self.defenses.setVisible(is_defense)
        self.total.setFixedWidth(theme.px(124 if is_defense else 56))
        self.total.setToolTip(_HOW_TO_DEFEND if is_defense else _HOW_TO_ANSWER)
        self.total.setPlaceholderText("3d" if roll.terms else "total")
        for widget in (self.modifier, self.buttons["p"], self.buttons["f"]):
            widget.setEnabled(bool(roll.terms))
        self.modifier.setText(begun.modifier)
        self.total.setText(begun.total)
        self.total.mark(False)
        self._show_target()

    def answer(self, letter: str | None = None) -> None:
        """Answer with a button's letter, or else with what was typed."""
        assert self.roll
        try:
            answer, rest = self.prepared()
            with blaming(self.total):
                if letter and any(map(str.isdecimal, rest)):
                    raise InputError("A total is typed: press Enter to use it, or delete it")
                result = read_result(letter or rest, Roller(), self.roll.dice)
        except InputError as error:
            self.total.selectAll()
            self.refused.emit(str(error))
            return
        self.answered.emit(answer.but(result=result))

    def prepared(self) -> tuple[Answer, str]:
        """The answer with the row's modifier and defense, and what is typed for its result."""
        assert self.roll
        with blaming(self.total):
            answer, rest = defense_in(self.total, answer_to(self.roll, "skip"))
        answer = answer.but(modifier=modifier_in(self.modifier))
        return self.defenses.completed(answer) if answer.kind is RollKind.DEFENSE else answer, rest

    def _lay_out(self) -> None:
        names = row(self.who, self.cause)
        names.setStretch(1, 1)
        self.heading = holder(names)
        fields = self.modifier, self.total, *self.buttons.values()
        line = row(self.title, self.target, self.odds, *fields, spacing=4)
        line.setStretch(0, 1)
        indented = column(self.defenses, line, spacing=2)
        indented.setContentsMargins(theme.px(_INDENT), 0, 0, 0)
        layout = column(self.heading, indented, spacing=1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def _defense_clicked(self) -> None:
        assert self.roll
        drop_defense_words(self.total, answer_to(self.roll, "skip"))
        self._show_target()

    def _show_target(self) -> None:
        if not self.roll:
            return
        roll = self.roll
        if not roll.terms:
            hit = roll.exchange and roll.exchange.landing
            whole = f"The attack does {hit.damage}" if hit else ""
            self.target.setText(what_to_beat(self.roll))
            self.target.setToolTip(tooltip(whole, how_to_roll(self.roll.dice)))
            self.odds.clear()
            return
        if roll.kind is RollKind.DEFENSE:
            # Words that clash are refused at Enter.
            with contextlib.suppress(InputError):
                self.defenses.follow(defense_in(self.total, answer_to(self.roll, "skip"))[0])
            roll = roll.but(terms=self.defenses.choice.terms)
        try:
            target = roll.target + modifier_in(self.modifier)
        except InputError as error:
            self.refused.emit(str(error))
            return
        self.target.setText(f"vs {number(target)}")
        self.odds.setText(percent(chance(target)))
        for label in (self.target, self.odds):
            label.setToolTip(tooltip(basis(roll.terms)))


def modifier_in(field: NumberField) -> int:
    modifier = 0 if field.value() in ("+", "-") else whole_number(field) or 0
    with blaming(field):
        if abs(modifier) > MOST_MODIFIER:
            raise InputError(f"A modifier is at most ±{MOST_MODIFIER}")
    return modifier


def defense_in(field: Field, answer: Answer) -> tuple[Answer, str]:
    """The answer with any defense that the field names, and the rest of the field."""
    if answer.kind is not RollKind.DEFENSE:
        return answer, field.text()
    answer, rest = with_defense_words(answer, field.text().lower().split())
    return answer, " ".join(rest)


def drop_defense_words(field: Field, answer: Answer) -> None:
    """After a click, which words typed earlier must not overrule."""
    with contextlib.suppress(InputError):
        field.setText(defense_in(field, answer)[1])


def _title(roll: Roll, encounter: Encounter) -> str:
    title = roll_title(roll, encounter.find(roll.combatant))
    if roll.exchange and roll.exchange.landing and roll.exchange.places[1:]:
        target = encounter.find(roll.exchange.target)
        return f"{title}, {place_name(target, roll.exchange.landing.location)}"
    return title
