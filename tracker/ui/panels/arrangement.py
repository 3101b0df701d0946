"""Where the main window's panels stand, and the sizes that the GM has given them."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from tracker.ui.widgets import theme

Sizes = Mapping[str, tuple[int, ...]]

_USUAL = {"window": (1366, 768), "upper": (866, 476), "lower": (610, 732), "rows": (452, 180)}
# Room for the title bar, which Qt cannot measure before the window is shown.
_FRAME = 40
# In a window no taller, the turn card starts at its smallest, to leave the roster some rows.
_LOW = 560


class Arrangement:
    def __init__(
        self, card: QWidget, roster: QWidget, wounds: QWidget, rolls: QWidget, log: QWidget
    ) -> None:
        self._card = card
        turn = _splitter(Qt.Orientation.Vertical, card, roster)
        turn.setStretchFactor(1, 1)
        upper = _splitter(Qt.Orientation.Horizontal, turn, wounds)
        lower = _splitter(Qt.Orientation.Horizontal, rolls, log)
        self.whole = _splitter(Qt.Orientation.Vertical, upper, lower)
        self._splitters = {"turn": turn, "upper": upper, "lower": lower, "rows": self.whole}
        self._dragged: dict[str, tuple[int, ...]] = {}
        for name, splitter in self._splitters.items():
            splitter.splitterMoved.connect(partial(self._note_drag, name))

    def chosen_sizes(self) -> Sizes:
        """Only panels that the GM has sized, and not those that large text has pushed about."""
        window = self.whole.window()
        return self._dragged | {"window": (window.width(), window.height())}

    def restore(self, stored: Sizes) -> None:
        sizes = _USUAL | {name: pair for name, pair in stored.items() if len(pair) == 2}
        window = self.whole.window()
        room, (width, height) = window.screen().availableGeometry(), sizes["window"]
        window.resize(min(width, room.width()), min(height, room.height()))
        if window.height() > room.height() - _FRAME and window.width() > room.width() - _FRAME:
            window.setWindowState(Qt.WindowState.WindowMaximized)
        # Qt restyles widgets in any order, and so may keep hints from before the style sheet.
        for part in self._card.findChildren(QWidget):
            part.updateGeometry()
        self._card.adjustSize()
        is_low = window.height() <= theme.px(_LOW)
        card = self._card.minimumSizeHint() if is_low else self._card.sizeHint()
        sizes.setdefault("turn", (card.height(), 1))
        for name, splitter in self._splitters.items():
            splitter.setSizes(list(sizes[name]))

    def _note_drag(self, name: str, *_: int) -> None:
        self._dragged[name] = tuple(self._splitters[name].sizes())


def _splitter(orientation: Qt.Orientation, *panels: QWidget) -> QSplitter:
    splitter = QSplitter(orientation)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(7)
    for panel in panels:
        splitter.addWidget(panel)
    return splitter
