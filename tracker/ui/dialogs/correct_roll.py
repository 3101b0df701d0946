"""Giving a past roll another answer, as Luck or a misheard total needs."""

from PySide6.QtWidgets import QWidget

from tracker.describe.rolls import roll_line, roll_title, what_to_beat
from tracker.describe.terms import basis
from tracker.dice.rolling import Roller
from tracker.entry.roll_answers import read_result
from tracker.errors import InputError
from tracker.fight.actions import apply
from tracker.fight.answers import AnswerRolls
from tracker.fight.events import RollSettled
from tracker.fight.timeline import correcting
from tracker.model.answer import Answer
from tracker.model.roll import Check
from tracker.ui.controller import Controller
from tracker.ui.panels.roll_row import modifier_in
from tracker.ui.widgets.basic import Card, Label, tooltip
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Field, NumberField, blaming, captioned


class CorrectRollDialog(FormDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, action: AnswerRolls, old: Answer
    ) -> None:
        self._controller, self._action, self._old = controller, action, old
        # First, since either may refuse, and must not leave half a dialog behind.
        with controller.looking_back() as timeline:
            self._before = timeline.before(action.id).state
        was = self._settled(action)
        super().__init__(parent, "Correct the roll", "Correct")
        self._roller, self._roll = Roller(), was.roll
        title = f"{was.before.name}: {roll_title(was.roll, was.before)}"
        self.heading = Label(f"{title} {what_to_beat(was.roll)}", "", 17, True, True)
        if isinstance(was.roll.check, Check):
            self.heading.setToolTip(tooltip(basis(was.roll.check.terms)))
        self.was = Label(f"It was: {roll_line(was, self._before.rules)[0]}", "muted", wrap=True)
        self.becomes = Label(wrap=True)
        self.total = self.form.add("total", Field("Total, or pass, fail or roll", width=90))
        self.modifier = self.form.add("modifier", NumberField("Modifier to the target", "±", 90))
        given = "waive" if old.result == "skip" else old.result
        self.form.load([("total", given), ("modifier", old.modifier or None)])
        card = Card(self.was, captioned(self.total, self.modifier), self.becomes, 1)
        self.lay_out(self.heading, card)
        self.fit(480, 250)
        self.total.setFocus()
        self.total.selectAll()

    def preview(self) -> None:
        self.becomes.clear()
        answer = self._answer()
        if self.total.text().strip().lower().startswith(("r", str(self._roll.dice))):
            # Showing the program's roll would let the GM pick among them.
            self.becomes.setText("The program rolls it again.")
        elif answer != self._old:
            instead = correcting(self._controller.fight, self._action.id, answer).instead
            assert isinstance(instead, AnswerRolls)
            line = roll_line(self._settled(instead), self._before.rules).text
            self.becomes.setText(f"It becomes: {line}")

    def commit(self) -> None:
        if (answer := self._answer()) != self._old:
            self._controller.submit(correcting(self._controller.fight, self._action.id, answer))

    def _answer(self) -> Answer:
        with blaming(self.total):
            result = read_result(self.total.text(), self._roller, self._roll.dice)
        return self._old.but(result=result, modifier=modifier_in(self.modifier))

    def _settled(self, action: AnswerRolls) -> RollSettled:
        for _, event in apply(self._before, action).events:
            if isinstance(event, RollSettled) and event.roll.id == self._old.roll:
                return event
        raise InputError("That roll no longer applies, so there is nothing to correct")
