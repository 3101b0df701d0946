"""Where the keyboard waits when there is no roll that the next keys are sure to be meant for."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from tracker.ui.widgets.basic import Label, restyle

_MOST_SHOWN = 60


class RollStop(Label):
    """Says why it has the keyboard, and shows the keys that it catches instead of using them."""

    def __init__(self) -> None:
        super().__init__(wrap=True)
        self.setAccessibleName("Why typing has stopped")
        self._reason = self._way_on = self._caught = ""
        self.hide()

    @property
    def has_keyboard(self) -> bool:
        # Unlike hasFocus, this holds while a dialog or another program is in front.
        return self.window().focusWidget() is self

    def take_keyboard(self, reason: str, are_rolls_owed: bool) -> None:
        self._reason = reason
        self._way_on = "Esc goes back to the line."
        if are_rolls_owed:
            self._way_on = "Tab goes on with the rolls, and Esc goes back to the line."
        self._show()
        self.setFocus()

    def list_unused(self, typed: list[str]) -> None:
        """Start afresh, with whatever was typed in a roll's field and is now dropped."""
        self._caught = "".join(f"{text}\n" for text in typed)
        self._reason = ""
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._caught += "\n"
        elif event.text() == " " and not self._caught.rpartition("\n")[2]:
            self._caught += "Space\n"
        elif event.text().isprintable():
            self._caught += event.text()
        self._show()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # A menu hands the keyboard back. What was caught stays, for the GM who looks up late.
        if not self.has_keyboard and event.reason() != Qt.FocusReason.MenuBarFocusReason:
            self._way_on = ""
            self._show()

    def _show(self) -> None:
        caught = ", ".join(filter(None, self._caught.split("\n")))
        if len(caught) > _MOST_SHOWN:
            caught = f"{caught[:_MOST_SHOWN]}…"
        if not (caught or self._way_on):
            self._reason = ""
        unused = f"Not used: {caught}." if caught else ""
        self.setText(" ".join(filter(None, (self._reason, unused, self._way_on))))
        restyle(self, "tone", "alarm" if caught else "accent")
        self.setVisible(bool(self.text()))
