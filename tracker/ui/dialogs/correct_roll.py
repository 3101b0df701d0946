"""Giving a past roll another answer, as Luck or a misheard total needs."""

from itertools import takewhile

from PySide6.QtWidgets import QWidget

from tracker.describe.hit_report import sentence
from tracker.describe.rolls import roll_line, roll_title, what_to_beat
from tracker.describe.terms import basis
from tracker.dice.rolling import Roller
from tracker.entry.roll_answers import read_result
from tracker.errors import InputError
from tracker.fight.actions import apply
from tracker.fight.events import RollSettled, Struck
from tracker.fight.timeline import correcting
from tracker.model.answer import Answer
from tracker.model.vocabulary import RollKind
from tracker.rules.defense_roll import chosen
from tracker.ui.controller import Controller
from tracker.ui.middle.defense_picker import DefensePicker, Picked
from tracker.ui.middle.roll_row import defense_in, drop_defense_words, modifier_in
from tracker.ui.widgets.basic import Card, Label, tooltip
from tracker.ui.widgets.dialog import FormDialog, headline
from tracker.ui.widgets.forms import Field, NumberField, blaming, captioned


class CorrectRollDialog(FormDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, action_id: str, roll_id: str
    ) -> None:
        self._controller, self._action_id = controller, action_id
        # First, since either may refuse, and must not leave half a dialog behind.
        with controller.looking_back() as timeline:
            self._before = timeline.before(action_id).state
            was = timeline.roll_answered(action_id, roll_id)
        old = self._old = was.answer
        super().__init__(parent, "Correct the roll", "Correct")
        self._roller, self._roll, self._who = Roller(), was.roll, was.before
        title = f"{was.before.name}: {roll_title(was.roll, was.before)}"
        self.heading = headline(f"{title} {what_to_beat(was.roll)}")
        if was.roll.terms:
            self.heading.setToolTip(tooltip(basis(was.roll.terms)))
        self.was = Label(f"It was: {roll_line(was, self._before.rules)[0]}", "muted", wrap=True)
        self.becomes = Label(wrap=True)
        is_amount = was.roll.is_for_an_amount
        caption = "Total, or roll" if is_amount else "Total, or pass, fail or roll"
        self.total = self.form.add("total", Field(caption, width=90))
        self.modifier = self.form.add("modifier", NumberField("Modifier to the target", "±", 90))
        given = "waive" if old.result == "skip" else old.result
        self.form.load([("total", given), ("modifier", old.modifier or None)])
        self.defenses = DefensePicker()
        fields = captioned(self.total) if is_amount else captioned(self.total, self.modifier)
        card = Card(self.was, fields, self.defenses, self.becomes, 1)
        self.defenses.setVisible(was.roll.kind is RollKind.DEFENSE)
        if was.roll.exchange and was.roll.kind is RollKind.DEFENSE:
            self.defenses.show_choices(
                was.roll.exchange, Picked(old.defense, bool(old.giving_ground))
            )
            self.defenses.clicked.connect(self._defense_clicked)
            self._old = self._answer()
        self.lay_out(self.heading, card)
        self.fit(520)
        self.total.setFocus()
        self.total.selectAll()

    def preview(self) -> None:
        self.becomes.clear()
        answer = self._answer()
        _, result = defense_in(self.total, answer)
        if result.strip().lower().startswith(("r", str(self._roll.dice))):
            # Showing the program's roll would let the GM pick among them.
            self.becomes.setText("The program rolls it again.")
        elif answer != self._old:
            self.becomes.setText(f"It becomes: {' '.join(self._told(answer))}")

    def commit(self) -> None:
        if (answer := self._answer()) != self._old:
            self._controller.submit(correcting(self._controller.fight, self._action_id, answer))

    def _defense_clicked(self) -> None:
        drop_defense_words(self.total, self._old)
        self.refresh()

    def _answer(self) -> Answer:
        with blaming(self.total):
            answer, rest = defense_in(self.total, self._old.but(defense=None, giving_ground=None))
            if self._roll.exchange and self._roll.kind is RollKind.DEFENSE:
                self.defenses.follow(answer)
                answer = self.defenses.completed(answer)
                chosen(self._who, self._roll.exchange, answer, self._before.rules)
            result = read_result(rest, self._roller, self._roll.dice)
        return answer.but(result=result, modifier=modifier_in(self.modifier))

    def _told(self, answer: Answer) -> list[str]:
        """The roll's line, and for damage the wounds that come straight of it."""
        instead = correcting(self._controller.fight, self._action_id, answer).instead
        assert instead
        events = (event for _, event in apply(self._before, instead).events)
        for event in events:
            if isinstance(event, RollSettled) and event.roll.id == answer.roll:
                lines = [roll_line(event, self._before.rules).text]
                break
        else:
            raise InputError("That roll no longer applies, so there is nothing to correct")
        if self._roll.kind is RollKind.DAMAGE:
            for event in takewhile(lambda one: not isinstance(one, RollSettled), events):
                if isinstance(event, Struck):
                    lines.append(sentence(event.attacker, event.result, event.source))
        return lines
