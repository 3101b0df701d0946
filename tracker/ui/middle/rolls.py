"""The rolls owed, waiting without holding anything up.

The keyboard keeps to a roll and not to a row, and goes back to the line when none is left for it.
An attack, a contest or a check brings it here, and leads it through its own rolls.
"""

from collections.abc import Container
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tracker.describe.roll_causes import cause_of_roll
from tracker.dice import rolling
from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls, is_the_gms_roll, roll_for_foes
from tracker.model.answer import Answer
from tracker.model.roll import Roll
from tracker.ui.commands import Command
from tracker.ui.middle.roll_row import Begun, RollRow
from tracker.ui.widgets.basic import Card, Label, column, heading, row, scrolling
from tracker.ui.widgets.buttons import KeyedButton
from tracker.ui.widgets.keys import is_command
from tracker.ui.workspace import Workspace

_MOST_SHOWN = 60
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class QuestionCard(Card):
    # The keyboard should go back to the quick-entry line.
    left = Signal()

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._controller = space, (controller := space.controller)
        settings = controller.store.settings

        def toggle() -> None:
            settings.update(lambda old: old.but(gm_rolls=not old.gm_rolls))

        space.commands.add(
            Command("roll_for_foes", "Roll all for foes", "Ctrl+R", self.roll_for_foes),
            Command(
                "gm_rolls",
                "I roll the foes’ dice",
                "",
                toggle,
                checked=lambda: settings.value.gm_rolls,
            ),
        )
        foes_command = space.commands.actions["roll_for_foes"]
        space.begun_answer = self.begun_answer
        space.correction_wanted.connect(self._correct)
        self.left.connect(lambda: space.line_wanted.emit(""))
        self.rows: list[RollRow] = []
        self._shown: tuple[Roll, ...] = ()
        # The rolls answered here. An undo of one brings the keyboard back to it.
        self._answered: set[str] = set()
        # The ids of the rolls that were listed before the last change.
        self._earlier: list[str] = []
        self.problem = Label(tone="alarm", wrap=True)
        controller.exchanged.connect(self._follow)
        self._heading = heading("Rolls owed")
        self._remark = Label(tone="muted")
        self._list = column(self._remark, 1, spacing=3)
        self._area = scrolling(self._list)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.go = roll_all = KeyedButton(foes_command, "Roll all for foes", "Ctrl+R")
        roll_all.setProperty("small", True)
        # The message is below the rows, which therefore never move for it.
        self.fill(row(self._heading, 1, roll_all), self._area, self.problem)
        self.body.setStretchFactor(self._area, 1)

    def refresh(self) -> None:
        focused = self._focused_row()
        kept = focused.roll if focused else None
        was_in_modifier = focused is not None and self.window().focusWidget() is focused.modifier
        if focused:
            # Before any row is hidden, or Qt would hand the keyboard to whatever comes next.
            self.left.emit()
        self._earlier = [roll.id for roll in self._shown]
        self._show_rolls()
        self.setVisible(bool(self._shown))
        ids = [roll.id for roll in self._shown]
        undone = [place for place, roll_id in enumerate(ids) if roll_id in self._answered]
        self._answered -= set(ids)
        if kept and undone:
            self._go_to(undone[0])
        elif kept and kept.id in ids:
            self._go_to(ids.index(kept.id))
            if was_in_modifier:
                self.rows[ids.index(kept.id)].modifier.setFocus()

    def _correct(self, action_id: str, roll_id: str) -> None:
        from tracker.ui.dialogs.correct_roll import CorrectRollDialog

        CorrectRollDialog(self._space.window, self._controller, action_id, roll_id).open()

    def take_keyboard(self) -> None:
        if self._shown:
            self._go_to(0)
        else:
            self._say("No roll is owed.")

    def begun_answer(self) -> Answer | None:
        """What the first row holds, for a total that is typed in the line."""
        return self.rows[0].prepared()[0] if self._shown else None

    def roll_for_foes(self) -> None:
        """Each roll is made against the target that its row shows."""
        encounter = self._controller.encounter
        prepared = {
            line: line.prepared()
            for line in self.rows
            if line.roll and is_the_gms_roll(line.roll, encounter.find(line.roll.combatant))
        }
        answers = [answer for answer, _ in prepared.values()]
        action = roll_for_foes(encounter, rolling.new_seed(), answers)
        # What stays in the fields is then listed as not used.
        for line, (_, rest) in prepared.items():
            line.modifier.clear()
            line.total.setText(rest)
        self._controller.submit(action)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        line = self._focused_row()
        if is_command(event) or not line:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._list_unused([line.total.text()])
            line.total.clear()
            line.total.mark(False)
            self.left.emit()
            return True
        return self._key_in_row(line, event)

    def _key_in_row(self, line: RollRow, event: QKeyEvent) -> bool:
        key, place = event.key(), self.rows.index(line)
        is_in_total = self.window().focusWidget() is line.total
        is_back = key == Qt.Key.Key_Backtab or (
            key == Qt.Key.Key_Tab and bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        )
        if key in _ENTER and is_in_total:
            line.answer()
        elif is_back and is_in_total:
            line.modifier.setFocus(Qt.FocusReason.BacktabFocusReason)
        elif is_back or key == Qt.Key.Key_Up:
            self._go_to(max(0, place - 1))
        elif key in (*_ENTER, Qt.Key.Key_Tab) and not is_in_total:
            line.total.setFocus()
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Down):
            self._go_to((place + 1) % len(self._shown))
        elif key == Qt.Key.Key_Space and not (line.total if is_in_total else line.modifier).text():
            self._complain("Space passes the turn only from the line")
        else:
            return False
        return True

    def _submit(self, line: RollRow, answer: Answer) -> None:
        place = self.rows.index(line)
        # A button of another row, or one clicked from the line, leaves the keyboard where it is.
        goes_on = self._focused_row() is line and not self._shown[place].is_called_for
        self._answered.add(answer.roll)
        try:
            self._controller.submit(AnswerRolls(answers=(answer,)))
        except InputError as error:
            self._answered.discard(answer.roll)
            line.total.mark(True)
            line.total.selectAll()
            self._complain(str(error))
            return
        if goes_on and place < len(self._shown):
            self._go_to(place)

    def _follow(self, calls: Container[str]) -> None:
        """Go to the roll that the exchange has just brought up, or else on down its rolls."""
        waiting = [place for place, roll in enumerate(self._shown) if (roll.call or "") in calls]
        if not waiting:
            self.left.emit()
            return
        ids = [roll.id for roll in self._shown]
        passed_over = set(takewhile(ids.__contains__, self._earlier))
        self._go_to(min(waiting, key=lambda place: ids[place] in passed_over))

    def _go_to(self, place: int) -> None:
        self.rows[place].total.setFocus()
        # Rows differ in height, so they must be laid out before one is scrolled to.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._area.ensureWidgetVisible(self.rows[place], 0, 0)

    def _complain(self, problem: str) -> None:
        self._say(f"{problem}. Esc goes back to the line.")

    def _list_unused(self, typed: list[str]) -> None:
        unused = ", ".join(filter(None, typed))
        self._say(f"Not used: {unused}." if unused else "")

    def _say(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _focused_row(self) -> RollRow | None:
        focus = self.window().focusWidget()
        return next((line for line in self.rows if focus in (line.modifier, line.total)), None)

    def _show_rolls(self) -> None:
        encounter = self._controller.encounter
        rolls = self._shown = encounter.rolls[:_MOST_SHOWN]
        begun = {line.roll.id: line.begun for line in self.rows if line.roll}
        while len(self.rows) < len(rolls):
            self._add_row()
        above = None
        for line, roll in zip(self.rows, rolls, strict=False):
            cause = cause_of_roll(roll, encounter)
            # Two like wounds are two groups, while rolls that have no cause to tell are one.
            group = roll.combatant, cause, roll.cause if cause else ""
            line.show_heading(encounter.find(roll.combatant).name, cause, group != above)
            line.show_roll(roll, encounter, begun.pop(roll.id, Begun()))
            above = group
            line.show()
        for line in self.rows[len(rolls) :]:
            line.roll = None
            line.hide()
        latest = [done.action for done in self._controller.fight.done[-1:]]
        answers = (one for step in latest if isinstance(step, AnswerRolls) for one in step.answers)
        modified = {answer.roll for answer in answers if answer.modifier}
        unused = []
        for roll_id, one in begun.items():
            if roll_id not in self._answered:
                unused += ["" if roll_id in modified else one.modifier, one.total]
        self._list_unused(unused)
        waiting = len(encounter.rolls) - len(rolls)
        self._heading.setText(f"Rolls owed ({len(encounter.rolls)})" if rolls else "Rolls owed")
        self._remark.setText(f"{waiting} more follow." if waiting else "None.")
        self._remark.setVisible(bool(waiting) or not rolls)

    def _add_row(self) -> None:
        line = RollRow()
        line.answered.connect(partial(self._submit, line))
        line.refused.connect(self._complain)
        line.modifier.installEventFilter(self)
        line.total.installEventFilter(self)
        self._list.insertWidget(len(self.rows), line)
        self.rows.append(line)
