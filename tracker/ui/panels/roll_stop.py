"""Where the keyboard waits when there is no roll that the next keys are sure to be meant for."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from tracker.ui.widgets.basic import Label, restyle
from tracker.ui.widgets.keys import is_command

_MOST_SHOWN = 60


class RollStop(Label):
    """Says why it has the keyboard, and shows the keys that it catches instead of using them."""

    # A key that passes the turn or begins a line, where the stop lets those through.
    released = Signal(object)

    def __init__(self) -> None:
        super().__init__(wrap=True)
        self.setAccessibleName("Why typing has stopped")
        self._reason = self._caught = ""
        self._is_after_exchange = self._are_rolls_owed = self._is_waiting = False
        self.hide()

    @property
    def has_keyboard(self) -> bool:
        # Unlike hasFocus, this holds while a dialog or another program is in front.
        return self.window().focusWidget() is self

    @property
    def is_open(self) -> bool:
        """After an exchange only totals are held back, until one has been typed."""
        return self._is_after_exchange and not self._caught.strip()

    def take_keyboard(self, reason: str, are_rolls_owed: bool, is_after_exchange: bool) -> None:
        self._reason, self._is_after_exchange = reason, is_after_exchange
        self.keep_keyboard(are_rolls_owed)

    def keep_keyboard(self, are_rolls_owed: bool) -> None:
        self._are_rolls_owed, self._is_waiting = are_rolls_owed, True
        self._show()
        self.setFocus()

    def list_unused(self, typed: list[str]) -> None:
        """Start afresh, with whatever was typed in a roll's field and is now dropped."""
        self._caught = "".join(f"{text}\n" for text in typed)
        self._reason = ""
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_command(event):
            event.ignore()
        elif self.is_open and (event.text().isalpha() or event.text() in (" ", "/", "#")):
            self.released.emit(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._caught += "\n"
        elif event.text() == " " and not self._caught.rpartition("\n")[2]:
            self._caught += "Space\n"
        elif event.text().isprintable():
            self._caught += event.text()
        self._show()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # A menu hands the keyboard back. What was caught stays, for the GM who looks up late.
        if not self.has_keyboard and event.reason() != Qt.FocusReason.MenuBarFocusReason:
            self._is_waiting = False
            self._show()

    def _way_on(self) -> str:
        if not self._is_waiting:
            return ""
        way = "Space passes the turn." if self.is_open else "Esc goes back to the line."
        return f"Tab goes on with the rolls, and {way}" if self._are_rolls_owed else way

    def _show(self) -> None:
        caught = ", ".join(filter(None, self._caught.split("\n")))
        if len(caught) > _MOST_SHOWN:
            caught = f"{caught[:_MOST_SHOWN]}…"
        if not (caught or self._is_waiting):
            self._reason = ""
        unused = f"Not used: {caught}." if caught else ""
        self.setText(" ".join(filter(None, (self._reason, unused, self._way_on()))))
        restyle(self, "tone", "alarm" if caught else "accent")
        self.setVisible(bool(self.text()))
