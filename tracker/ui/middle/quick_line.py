"""The line that takes a hit, a roll's total or a command in short form, and previews it."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

from tracker.dice import rolling
from tracker.entry.commands import LineCommand, read_intent, split_command, worked_out
from tracker.entry.context import AmbiguousLineError, CampaignStep, Context, Intent, Navigation
from tracker.entry.hits import NoDamageYetError
from tracker.entry.roll_answers import is_a_total, is_an_answer
from tracker.entry.whom import ids_of
from tracker.errors import InputError
from tracker.fight.strike import Strike
from tracker.model.moves import Move
from tracker.ui.commands import Command
from tracker.ui.hit.opening import open_strike
from tracker.ui.middle import line_preview
from tracker.ui.middle.command_list import CommandList, offers_for
from tracker.ui.middle.line_preview import Preview
from tracker.ui.middle.question import Question
from tracker.ui.widgets.basic import row
from tracker.ui.widgets.forms import Field
from tracker.ui.widgets.keys import is_command
from tracker.ui.workspace import Workspace

_PLACEHOLDER = "Type a hit, such as  g3 9c la,  or  /  for any command"
# A bare Enter that follows another this soon is a slip, and might roll a player's dice.
_SLIP_MILLISECONDS = 700
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_EDITING_KEYS = (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape, Qt.Key.Key_Backspace)


class QuickLine(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._controller, self._commands = space, space.controller, space.commands
        self._question = Question.of(space)
        # Fixed until the line is applied, so that Enter gives what the preview showed.
        self._action_id = rolling.new_seed()
        self._choices: dict[str, str] = {}
        self._choice = 0
        self._last_read: tuple[object, Intent] | None = None
        # A question about this line that only the replay at Enter brought up.
        self._asked: AmbiguousLineError | None = None
        self.slip_guard = QTimer(self, singleShot=True, interval=_SLIP_MILLISECONDS)
        self.field = Field("Quick entry", _PLACEHOLDER)
        self.field.setObjectName("line")
        self.field.setAcceptDrops(False)
        self.list = CommandList(space.window)
        self.destroyed.connect(self.list.deleteLater)
        self.setLayout(layout := row(self.field))
        layout.setContentsMargins(0, 0, 0, 0)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._typed)
        self.list.clicked.connect(lambda: self.finish(in_dialog=False))
        self._question.retyped.connect(self.field.setText)
        space.line_wanted.connect(self._put)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch_table)

    def refresh(self) -> None:
        self._choices = {}
        try:
            shown = self._previewed()
        except AmbiguousLineError as error:
            self._choices = error.choices
            shown = line_preview.of_choices(list(error.choices), self._choice % len(error.choices))
        except NoDamageYetError as error:
            shown = Preview(str(error), "Tab opens the dialog", "muted")
        except InputError as error:
            # A number may be the start of a hit.
            shown = Preview(str(error), "Esc clears", "muted" if self._is_a_total() else "alarm")
            if isinstance(chosen := self.list.chosen, LineCommand) and not self._arguments():
                shown = Preview(f"{chosen.usage} {chosen.purpose}", "Tab completes", "muted")
        self._show(shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Here, since Tab never reaches the field's own handler."""
        if not isinstance(event, QKeyEvent):
            return False
        if watched is not self.field:
            is_letter = event.type() == QEvent.Type.KeyPress and event.text().isprintable()
            return is_letter and self.take_key(event)
        # Where Option+2 types @, that comes before the command on Alt+2.
        if event.type() == QEvent.Type.ShortcutOverride:
            is_typing = bool(event.text().strip()) and not is_command(event)
            if is_typing:
                event.accept()
            return is_typing
        is_press = event.type() == QEvent.Type.KeyPress
        is_handled = is_press and self._handle(event)
        # A release counts too, since the press may have been in a dialog that it closed.
        if event.key() in _ENTER:
            self.slip_guard.start()
        elif is_press:
            self.slip_guard.stop()
        return is_handled

    def take_key(self, event: QKeyEvent) -> bool:
        """Take a key that was pressed elsewhere in the window, if it is typing."""
        is_typing = (event.text().isprintable() and event.text()) or event.key() in _EDITING_KEYS
        if not is_typing or is_command(event) or QApplication.activePopupWidget():
            return False
        self.field.setFocus()
        QApplication.sendEvent(self.field, event)
        return True

    def clear(self) -> None:
        self._action_id = rolling.new_seed()
        self.field.clear()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize) and self.list.isVisible():
            self.list.place_above(self)
        return super().event(event)

    def finish(self, in_dialog: bool) -> None:
        if self._choices:
            if in_dialog:
                lines = list(self._choices.values())
                self.field.setText(lines[self._choice % len(lines)] + " ")
            return
        try:
            if self._is_command():
                self._complete_or_run(only_complete=in_dialog)
            elif not in_dialog and self._question.typed:
                self._question.answer()
            elif not in_dialog:
                self._apply(self._read())
            elif not (self._is_a_total() or self._question.past):
                self._open_dialog(self._read())
        except NoDamageYetError as error:
            if in_dialog:
                self._open_dialog(error)
        except AmbiguousLineError as error:
            self._asked = error
            self.refresh()
        except InputError as error:
            self._show(Preview(str(error), "Esc clears", "alarm"))
        # The next keys replace an answer that was refused: after `12`, `9c` must not be `129c`.
        if not in_dialog and is_an_answer(self.field.text(), self._controller.encounter):
            self.field.selectAll()

    def _watch_table(self, old: QWidget | None, new: QWidget | None) -> None:
        """A table would swallow a typed total, and its Enter would then roll for the player."""
        if isinstance(new, QAbstractItemView) and new.window() is self.window():
            new.installEventFilter(self)

    def _put(self, text: str) -> None:
        if text:
            self.field.setText(text)
        self.field.setFocus()
        self.slip_guard.stop()

    def _open_dialog(self, strike: object) -> None:
        if isinstance(strike, Strike | NoDamageYetError):
            open_strike(self._space.window, self._controller, strike).accepted.connect(self.clear)

    def _show(self, shown: Preview) -> None:
        self.list.show_preview(shown)
        if shown.text:
            self.list.place_above(self)

    def _previewed(self) -> Preview:
        chosen = self.list.chosen
        # An answer shows on the question card, which the preview would cover.
        if self._question.hear(self.field.text()) or not self.field.value():
            return Preview("")
        if isinstance(chosen, Command):
            return line_preview.of_menu_command(chosen)
        if self.field.value() == "/" and not chosen:
            return Preview("Type a command, or choose one", "↑↓ choose · Esc clears", "muted")
        if self._asked:
            raise self._asked
        return line_preview.of_intent(self._read(), self._controller.timeline)

    def _is_a_total(self) -> bool:
        return is_a_total(self.field.text(), self._controller.encounter)

    def _is_command(self) -> bool:
        return self.field.text().lstrip().startswith("/")

    def _arguments(self) -> str:
        return split_command(self.field.text())[1]

    def _typed(self, text: str) -> None:
        self._choice, self._asked, self._space.typed = 0, None, text
        offers = offers_for(text, self._commands.all) if self._is_command() else []
        # A slip on the key beside Enter must not run the first command of the list.
        self.list.show_offers(offers, choose_first=text.strip() != "/")
        self.refresh()

    def _read(self) -> Intent:
        line, chosen = self.field.text(), self.list.chosen
        if isinstance(chosen, LineCommand):
            line = f"/{chosen.name} {self._arguments()}"
        picked = ids_of(tuple(self._space.picked()))
        context = Context(
            self._controller.timeline,
            picked,
            self._action_id,
            self._space.target,
            self._space.attack,
        )
        if line.lstrip().startswith("/"):
            context = context._replace(
                effects=self._controller.library.effects(), creatures=self._controller.creatures
            )
        key = line, context, self._controller.encounter
        if not self._last_read or self._last_read[0] != key:
            self._last_read = key, read_intent(line, context)
        return self._last_read[1]

    def _handle(self, event: QKeyEvent) -> bool:
        key, is_empty = event.key(), not self.field.value()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._arrow(event)
        elif key == Qt.Key.Key_Space and is_empty:
            self._commands.actions["next_turn"].trigger()
        elif key == Qt.Key.Key_Escape and is_empty:
            self._question.cancel()
        elif key == Qt.Key.Key_Escape:
            self.clear()
        elif key in _ENTER and is_empty:
            if not (event.isAutoRepeat() or self.slip_guard.isActive()):
                self._space.enter_pressed.emit()
        elif key in (*_ENTER, Qt.Key.Key_Tab) and not is_empty:
            self.finish(in_dialog=key == Qt.Key.Key_Tab)
        else:
            # Tab stays while a roll is asked for, or its total would go to the turn card.
            return key == Qt.Key.Key_Tab and bool(self._question.rolls)
        return True

    def _arrow(self, event: QKeyEvent) -> None:
        step = 1 if event.key() == Qt.Key.Key_Down else -1
        if self._choices:
            self._choice += step
        elif self.list.offers[1:] or (self.list.offers and not self._arguments()):
            self.list.table.step(step)
        else:
            self._space.arrow_pressed.emit(event)
        self.refresh()

    def _complete_or_run(self, only_complete: bool = False) -> None:
        chosen = self.list.chosen
        if isinstance(chosen, Command):
            if chosen.is_enabled and not only_complete:
                self.clear()
                self._commands.actions[chosen.name].trigger()
        elif chosen and (only_complete or self._lacks_words(chosen)):
            self.field.setText(f"/{chosen.name} {self._arguments()}")
        elif not only_complete and (chosen or self.field.value() != "/"):
            self._apply(self._read())

    def _lacks_words(self, command: LineCommand) -> bool:
        """A maneuver or a start that is named in full may take the rest from what is shown."""
        name, arguments = split_command(self.field.text())
        if arguments or not command.example:
            return False
        if name != command.name or name not in {*Move, "start"}:
            return True
        try:
            self._read()
        except InputError:
            return True
        return False

    def _apply(self, intent: Intent) -> None:
        with self._controller.looking_back():
            step = worked_out(intent)
        # Cleared first, or the change would have the line read and preview the same thing again.
        typed = self.field.text()
        self.clear()
        try:
            if isinstance(step, Navigation):
                self._commands.actions[step].trigger()
            elif isinstance(step, CampaignStep):
                self._controller.go(step.run)
            elif step:
                self._controller.submit(step)
        except Exception:
            self.field.setText(typed)
            raise
