"""Keeps an answer that begins with a letter, such as `r` or `parry 10`, from becoming a hit."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tracker.entry.roll_answers import is_an_answer


class LineGuard(QObject):
    """Watches the one line that was begun at the RollStop, until it is entered or cleared."""

    caught = Signal(str)

    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field)
        self._field, self._is_watching = field, False
        field.installEventFilter(self)
        field.textChanged.connect(self._typed)

    def watch(self) -> None:
        self._is_watching = bool(self._field.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (self._is_watching and is_enter and is_an_answer(typed := self._field.text())):
            return False
        self._field.clear()
        self.caught.emit(typed)
        return True

    def _typed(self, text: str) -> None:
        self._is_watching = self._is_watching and bool(text)
