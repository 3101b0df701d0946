"""The rolls owed, waiting without holding anything up.

Once the keyboard is here, only the GM takes it away. It keeps to a roll and not to a row, and after
an answer it moves only to the roll that the GM saw next. Otherwise it waits at the RollStop.
An attack, a contest or a check brings it here, and leads it through its own rolls.
"""

from collections.abc import Container
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication

from tracker.describe.roll_causes import cause_of_roll
from tracker.describe.rolls import roll_title
from tracker.dice import rolling
from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls, is_the_gms_roll, roll_for_foes
from tracker.model.answer import Answer
from tracker.model.roll import OwedRoll
from tracker.ui.controller import Controller
from tracker.ui.panels.roll_row import Begun, RollRow
from tracker.ui.panels.roll_stop import RollStop
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, column, heading, row, scrolling
from tracker.ui.widgets.buttons import KeyedButton
from tracker.ui.widgets.keys import is_command

_MOST_SHOWN = 60
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down)
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class RollsPanel(Card):
    # The GM asks to go back to the quick-entry line.
    left = Signal()
    # An arrow key, for the roster.
    row_key_pressed = Signal(object)

    def __init__(self, controller: Controller, foes_command: QAction) -> None:
        super().__init__()
        self._controller = controller
        self.rows: list[RollRow] = []
        self._shown: tuple[OwedRoll, ...] = ()
        # The rolls still to come, as they were listed when the GM began on a run of totals.
        self._run: list[OwedRoll] = []
        # The rolls answered here. An undo of one brings the keyboard back to it.
        self._answered: set[str] = set()
        self._is_answering = False
        self._stopped_at = 0
        # The ids of the rolls that were listed before the last change.
        self._earlier: list[str] = []
        self.problem, self.stop = Label(tone="alarm", wrap=True), RollStop()
        self.stop.installEventFilter(self)
        controller.exchanged.connect(self._follow)
        self._heading = heading("Rolls owed")
        self._remark = Label(tone="muted")
        self._list = column(self._remark, 1, spacing=3)
        self._area = scrolling(self._list)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        roll_all = KeyedButton(foes_command, "Roll all for foes", "Ctrl+R")
        roll_all.setProperty("small", True)
        # The messages are below the rows, which therefore never move for them.
        self.fill(row(self._heading, 1, roll_all), self._area, self.problem, self.stop)
        self.body.setStretchFactor(self._area, 1)
        self.setMinimumWidth(theme.px(500))

    def refresh(self) -> None:
        encounter, focused = self._controller.encounter, self._focused_row()
        kept = focused.roll if focused else None
        was_in_modifier = focused is not None and self.window().focusWidget() is focused.modifier
        has_keyboard = focused is not None or self.stop.has_keyboard
        if has_keyboard:
            # Before any row is hidden, or Qt would hand the keyboard to whatever comes next.
            self.stop.keep_keyboard(bool(encounter.rolls))
        self._earlier = [roll.id for roll in self._shown]
        self._show_rolls()
        undone = [place for place, roll in enumerate(self._shown) if roll.id in self._answered]
        self._answered -= {roll.id for roll in self._shown}
        if self._is_answering:
            return
        self._run = []
        if has_keyboard and undone:
            self._go_to(undone[0])
        elif kept:
            self._keep_to(kept, was_in_modifier)

    def take_over(self, old: "RollsPanel") -> None:
        """What was begun in a window that this one replaces."""
        for line, was in zip(self.rows, old.rows, strict=False):
            if line.roll:
                line.show_roll(line.roll, self._controller.encounter, was.begun)
        if focused := old._focused_row():
            self._go_to(old.rows.index(focused))

    def take_keyboard(self) -> None:
        self._go_to(0)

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

    def take_back(self, typed: str) -> None:
        """An answer that was typed in the line, when its roll was not owed."""
        self.stop.list_unused([typed])
        self._stop("No such roll is owed.")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if is_command(event):
            return False
        line = self._focused_row()
        if event.key() == Qt.Key.Key_Escape:
            if line:
                if line.total.text():
                    self.stop.list_unused([line.total.text()])
                line.total.clear()
                line.total.mark(False)
            self._complain("")
            self.left.emit()
            return True
        return self._key_in_row(line, event) if line else self._key_at_stop(event)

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

    def _key_at_stop(self, event: QKeyEvent) -> bool:
        if event.key() in _ARROWS and (self.stop.is_open or not self._shown):
            # The keyboard stays, since the next keys may still be a total.
            self.row_key_pressed.emit(event)
        elif event.key() in (*_ARROWS, *_TABS):
            self._go_to(self._stopped_at if self._stopped_at < len(self._shown) else 0)
        else:
            return False
        return True

    def _submit(self, line: RollRow, answer: Answer) -> None:
        place, focused = self.rows.index(line), self._focused_row()
        # A button of another row, or one clicked from the line, leaves the keyboard where it is.
        self._is_answering = focused is line or (self.stop.has_keyboard and not self.stop.is_open)
        is_in_exchange = self._shown[place].is_called_for
        run = self._run
        if not run or run[0].id != answer.roll:
            run = list(self._controller.encounter.rolls[place:])
        self._answered.add(answer.roll)
        try:
            self._controller.submit(AnswerRolls(answers=(answer,)))
            if self._is_answering and not is_in_exchange:
                self._go_on(place, run[1:])
        except InputError as error:
            self._answered.discard(answer.roll)
            line.total.mark(True)
            line.total.selectAll()
            self._complain(str(error))
        finally:
            self._is_answering = False

    def _follow(self, calls: Container[str]) -> None:
        """Go to the roll that the exchange has just brought up, or else on down its rolls."""
        waiting = [place for place, roll in enumerate(self._shown) if (roll.call or "") in calls]
        if not waiting:
            self._stopped_at = 0
            self._stop(
                "That is settled; the rest can wait." if self._shown else "That is settled.",
                is_after_exchange=True,
            )
            return
        ids = [roll.id for roll in self._shown]
        passed_over = set(takewhile(ids.__contains__, self._earlier))
        self._go_to(min(waiting, key=lambda place: ids[place] in passed_over))

    def _go_on(self, place: int, run: list[OwedRoll]) -> None:
        self._stopped_at, self._run = place, []
        if run and self._place_of(run[0].id) == place:
            self._go_to(place)
            self._run = run
        elif run and self._place_of(run[0].id) is None:
            self._stop(f"The next roll ({self._name(run[0])}) is no longer owed.")
        elif place < len(self._shown):
            self._stop(f"A new roll is owed ({self._name(self._shown[place])}).")
        else:
            self._stop("That was the last roll.")

    def _keep_to(self, roll: OwedRoll, in_modifier: bool) -> None:
        place = self._place_of(roll.id)
        if place is None:
            self._stopped_at = 0
            self._stop("That roll is no longer owed.", roll.is_called_for)
            return
        self._go_to(place)
        if in_modifier:
            self.rows[place].modifier.setFocus()

    def _go_to(self, place: int) -> None:
        self._run = []
        if self._shown:
            self.rows[place].total.setFocus()
            # Rows differ in height, so they must be laid out before one is scrolled to.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self._area.ensureWidgetVisible(self.rows[place], 0, 0)
        else:
            # The GM who expected a roll is about to type its total.
            self._stop("No roll is owed.")

    def _stop(self, reason: str, is_after_exchange: bool = False) -> None:
        self.stop.take_keyboard(reason, bool(self._shown), is_after_exchange)

    def _complain(self, problem: str) -> None:
        self.problem.setText(f"{problem}. Esc goes back to the line." if problem else "")
        self.problem.setVisible(bool(problem))

    def _name(self, roll: OwedRoll) -> str:
        who = self._controller.encounter.find(roll.combatant)
        return f"{who.name}, {roll_title(roll, who)}"

    def _place_of(self, roll_id: str) -> int | None:
        return next((place for place, roll in enumerate(self._shown) if roll.id == roll_id), None)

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
        gone = (one for roll_id, one in begun.items() if roll_id not in self._answered)
        self.stop.list_unused([text for one in gone for text in (one.modifier, one.total) if text])
        waiting = len(encounter.rolls) - len(rolls)
        self._heading.setText(f"Rolls owed ({len(encounter.rolls)})" if rolls else "Rolls owed")
        self._remark.setText(f"{waiting} more follow." if waiting else "None.")
        self._remark.setVisible(bool(waiting) or not rolls)
        self._complain("")

    def _add_row(self) -> None:
        line = RollRow()
        line.answered.connect(partial(self._submit, line))
        line.refused.connect(self._complain)
        line.modifier.installEventFilter(self)
        line.total.installEventFilter(self)
        self._list.insertWidget(len(self.rows), line)
        self.rows.append(line)
