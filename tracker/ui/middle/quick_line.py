"""The line that takes a hit, a roll's total or a command in short form, and previews it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QMoveEvent
from PySide6.QtWidgets import QApplication

from tracker.dice import rolling
from tracker.entry.commands import LineCommand, read_intent, split_command, worked_out
from tracker.entry.context import AmbiguousLineError, Context, Intent, Navigation
from tracker.entry.hits import NoDamageYetError
from tracker.entry.roll_answers import RESULT_WORDS, is_a_total
from tracker.entry.whom import ids_of
from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls
from tracker.fight.strike import Strike
from tracker.model.moves import Move
from tracker.ui.commands import Command
from tracker.ui.hit.opening import open_strike
from tracker.ui.middle import line_preview
from tracker.ui.middle.command_list import CommandList, offers_for
from tracker.ui.middle.line_preview import Preview
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, ElidedLabel, Label, restyle, row, tooltip
from tracker.ui.widgets.chips import ChipStrip
from tracker.ui.widgets.forms import Field
from tracker.ui.widgets.keys import is_command
from tracker.ui.workspace import Workspace

_WIDTH = 250
# Only the cursor, so that the invitation to type stands right beside it.
_EMPTY_WIDTH = 14
_EDITING_KEYS = (
    Qt.Key.Key_Tab,
    Qt.Key.Key_Escape,
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
    Qt.Key.Key_Backspace,
)


class _Line(Field):
    def __init__(self, handle: Callable[[QKeyEvent], bool]) -> None:
        super().__init__("Quick entry", width=_EMPTY_WIDTH)
        self._handle = handle
        self.setFont(theme.font(17, bold=True))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            # Here and not in keyPressEvent, which Tab never reaches.
            if event.type() == QEvent.Type.KeyPress and self._handle(event):
                return True
            # Where Option+2 types @, that comes before the command on Alt+2.
            is_asked = event.type() == QEvent.Type.ShortcutOverride
            if is_asked and event.text().strip() and not is_command(event):
                event.accept()
                return True
        return super().event(event)


class QuickLine(Card):
    def __init__(self, space: Workspace) -> None:
        super().__init__(name="entry")
        self._space, self._controller, self._commands = space, space.controller, space.commands
        space.line_wanted.connect(self._put)
        # Fixed until the line is applied, so that Enter gives what the preview showed.
        self._action_id = rolling.new_seed()
        self._choices: dict[str, str] = {}
        self._choice = 0
        self._last_read: tuple[object, Intent] | None = None
        # A question about this line that only the replay at Enter brought up.
        self._asked: AmbiguousLineError | None = None
        self.field = _Line(self._handle)
        self.preview = ElidedLabel(tone="muted")
        self.outcome = ChipStrip()
        self.hint = Label(tone="muted", size=12)
        self.list = CommandList(space.window)
        self.destroyed.connect(self.list.deleteLater)
        self.field.setAcceptDrops(False)
        self.fill(row(self.field, self.preview, self.outcome, 1, self.hint))
        self.body.setContentsMargins(8, 5, 12, 5)
        self.field.textChanged.connect(self._typed)
        self.list.clicked.connect(lambda: self.finish(in_dialog=False))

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
            is_begun = isinstance(self.list.chosen, LineCommand) and not self._arguments()
            # A number may be the start of a total or of a hit.
            is_begun = is_begun or self._is_a_total()
            shown = Preview(str(error), "Esc clears", "muted" if is_begun else "alarm")
        self._show(shown)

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

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.field.setFocus()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.list.place_above(self)

    def finish(self, in_dialog: bool) -> None:
        if self._choices:
            if in_dialog:
                lines = list(self._choices.values())
                self.field.setText(lines[self._choice % len(lines)] + " ")
            return
        try:
            if self._is_command():
                self._complete_or_run(only_complete=in_dialog)
            elif not in_dialog:
                self._apply(self._read())
            elif not self._is_a_total():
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
        if not in_dialog and self._is_an_answer():
            self.field.selectAll()

    def _put(self, text: str) -> None:
        if text:
            self.field.setText(text)
        self.field.setFocus()

    def _open_dialog(self, strike: object) -> None:
        if isinstance(strike, Strike | NoDamageYetError):
            open_strike(self._space.window, self._controller, strike).accepted.connect(self.clear)

    def _show(self, shown: Preview) -> None:
        self.preview.set_text(shown.text)
        self.preview.setToolTip(tooltip(shown.text, shown.steps))
        restyle(self.preview, "tone", shown.tone)
        self.outcome.show_chips(shown.chips)
        self.hint.setText(shown.hint)

    def _previewed(self) -> Preview:
        chosen = self.list.chosen
        if isinstance(chosen, Command):
            return line_preview.of_menu_command(chosen)
        if self.field.value() == "/" and not chosen:
            return Preview("Type a command, or choose one", "↑↓ choose · Esc clears", "muted")
        if not self.field.value():
            return line_preview.EMPTY
        if self._asked:
            raise self._asked
        intent = self._read()
        if isinstance(intent, AnswerRolls) and not self._is_command():
            is_rolled = "3d" in self.field.text().lower()
            return line_preview.of_total(intent, self._controller.encounter, is_rolled)
        return line_preview.of_intent(intent, self._controller.timeline)

    def _is_a_total(self) -> bool:
        return is_a_total(self.field.text(), self._controller.encounter)

    def _is_an_answer(self) -> bool:
        return self._is_a_total() or self.field.value() in RESULT_WORDS

    def _holds_a_refused_answer(self) -> bool:
        return self.field.hasSelectedText() and self._is_an_answer()

    def _is_command(self) -> bool:
        return self.field.text().lstrip().startswith("/")

    def _arguments(self) -> str:
        return split_command(self.field.text())[1]

    def _typed(self, text: str) -> None:
        self._choice, self._asked, self._space.typed = 0, None, text
        offers = offers_for(text, self._commands.all) if self._is_command() else []
        # A slip on the key beside Enter must not run the first command of the list.
        self.list.show_offers(offers, choose_first=text.strip() != "/")
        if offers:
            self.list.place_above(self)
        # A command is longer than a hit.
        wanted = theme.text_width(text, self.field.font()) + theme.px(40)
        width = max(theme.px(_WIDTH), min(wanted, self.width() // 2))
        self.field.setFixedWidth(width if text else theme.px(_EMPTY_WIDTH))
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
        elif self._is_a_total():
            context = context._replace(begun_answer=self._space.begun_answer())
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
        elif key == Qt.Key.Key_Escape:
            self.clear()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and is_empty:
            self._space.enter_pressed.emit()
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_empty:
            self.finish(in_dialog=key == Qt.Key.Key_Tab)
        else:
            return False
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
        """A maneuver that is named in full may take all the rest from the turn card."""
        name, arguments = split_command(self.field.text())
        if arguments or not command.example:
            return False
        if name != command.name or name not in set(Move):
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
            elif step:
                self._controller.submit(step)
        except Exception:
            self.field.setText(typed)
            raise
