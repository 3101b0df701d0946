"""The players' window, for a second screen."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.describe.players_view import players_view, spoken
from tracker.ui.controller import Controller
from tracker.ui.dialogs.players_board import Board
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.keys import sequences


class PlayersWindow(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "The fight (a double click fills the screen, and Esc closes it)")
        self.setWindowFlags(Qt.WindowType.Window)
        self._controller = controller
        self.view = players_view(controller.encounter)
        self.setAccessibleName("The players’ window")
        self.setAccessibleDescription(spoken(self.view))
        for key in sequences("F11 or Alt+Return"):
            QShortcut(key, self, self._fill_the_screen)
        QShortcut(QKeySequence("Ctrl+Shift+P"), self, self.reject)
        controller.changed.connect(self._refresh)
        self.setMinimumSize(640, 360)
        # Well inside the screen, so that its title bar can be dragged to another.
        room = self.screen().availableGeometry().size() * 0.7
        self.resize(QSize(16, 9).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))

    def board(self) -> Board:
        return Board(self.view, QRectF(self.rect()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.board().paint(painter)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_the_screen()

    def _refresh(self) -> None:
        if (view := players_view(self._controller.encounter)) != self.view:
            self.view = view
            self.setAccessibleDescription(spoken(view))
            self.update()

    def _fill_the_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
