"""Ctrl+V: a stat block goes to the import review, and any other line to the quick-entry line."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tracker.errors import InputError
from tracker.ui.controller import Controller


class Paste(QObject):
    def __init__(self, window: QWidget, controller: Controller) -> None:
        super().__init__(window)
        self._window, self._controller = window, controller
        self._line: QLineEdit | None = None

    def share_with(self, line: QLineEdit) -> None:
        self._line = line
        line.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps the line from claiming the key, so that the window's command gets it."""
        is_claim = event.type() == QEvent.Type.ShortcutOverride
        if (
            is_claim
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
        ):
            event.ignore()
            return True
        return False

    def run(self) -> None:
        # Loaded only now, since the window starts without the importers.
        from tracker.importers.stat_blocks.blocks import NoStatBlockError, read_stat_blocks
        from tracker.ui.library.review import ReviewDialog

        text = QApplication.clipboard().text()
        if not text.strip():
            raise InputError("The clipboard holds no text. Copy a stat block first")
        is_one_line = len(text.strip().splitlines()) == 1
        if is_one_line and text.lstrip().startswith("/"):
            self._into_the_line(text)
            return
        try:
            blocks = read_stat_blocks(text)
        except InputError as error:
            if not (is_one_line and isinstance(error, NoStatBlockError)):
                raise InputError(f"The copied text was not pasted. {error}") from None
            self._into_the_line(text)
        else:
            ReviewDialog(self._window, self._controller, pasted=blocks).open()

    def _into_the_line(self, text: str) -> None:
        if self._line:
            self._line.setFocus()
            self._line.insert(text.strip("\r\n"))
