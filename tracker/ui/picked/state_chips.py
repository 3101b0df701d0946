"""The chips of the picked combatant's states, in as many lines as they need."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from tracker.entry.state_lists import State
from tracker.text import capital
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import restyle, tooltip

_HEIGHT = 21
_PADDING = 8
_CROSS = 20


class Flow(QWidget):
    """Sets those of its widgets that are not hidden in lines, as words are."""

    def __init__(self, *items: QWidget, gap: int = 4) -> None:
        super().__init__()
        self.items, self._gap = list(items), theme.px(gap)
        for item in items:
            item.setParent(self)
            item.show()

    def arrange(self) -> None:
        shown = [one for one in self.items if not one.isHidden()]
        height = max((one.sizeHint().height() for one in shown), default=0)
        left = top = 0
        for item in shown:
            width = min(item.sizeHint().width(), self.width())
            if left + width > self.width():
                left, top = 0, top + height + theme.px(3)
            item.setGeometry(left, top, width, height)
            left += width + self._gap
        self.setFixedHeight(top + height)

    def event(self, event: QEvent) -> bool:
        # With no layout, it is told when one of its widgets wants another size.
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.arrange()
        return super().event(event)


class Chip(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.state = State("", "")
        self.cross = QPushButton("×", self)
        self.cross.setProperty("cross", True)
        self.cross.setCursor(Qt.CursorShape.ArrowCursor)
        for one in (self, self.cross):
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_state(self, state: State) -> None:
        if state == self.state:
            return
        self.state, shape = state, Qt.CursorShape
        self.setAccessibleName(state.label)
        hint = "Click to change it" if state.editable else ""
        self.setToolTip(tooltip(state.label, capital(state.does), hint))
        self.setCursor(shape.PointingHandCursor if state.editable else shape.ArrowCursor)
        self.cross.setVisible(state.change is not None)
        self.cross.setAccessibleName(f"Remove {state.label}")
        self.cross.setToolTip(tooltip(f"Remove {state.label}"))
        restyle(self.cross, "on_dark", state.level is not None)
        self.update()

    def sizeHint(self) -> QSize:
        words = theme.text_width(self.state.label, theme.font(12)) + 1
        return QSize(words + theme.px(_PADDING) + self._end(), theme.px(_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cross.setGeometry(self.width() - theme.px(_CROSS), 0, theme.px(_CROSS), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, ink = theme.severity_colors(self.state.level)
        room = self.rect().adjusted(theme.px(_PADDING), 0, -self._end(), 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tone("selected") if self.state.editable else fill)
            painter.drawRoundedRect(QRectF(self.rect()), self.height() / 2, self.height() / 2)
            painter.setPen(ink)
            painter.setFont(theme.font(12))
            elide = Qt.TextElideMode.ElideMiddle
            words = painter.fontMetrics().elidedText(self.state.label, elide, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, words)

    def _end(self) -> int:
        return theme.px(_CROSS if self.state.change else _PADDING)


class StateChips(Flow):
    # Each with the State, and the second with its chip too.
    end_wanted = Signal(object)
    edit_wanted = Signal(object, object)

    def __init__(self, last: QWidget) -> None:
        super().__init__(last)
        # Used again from one combatant to the next, since making widgets is slow.
        self.chips: list[Chip] = []

    def show_states(self, states: Sequence[State]) -> None:
        while len(self.chips) < len(states):
            self.chips.append(chip := Chip(self))
            self.items.insert(-1, chip)
            chip.clicked.connect(partial(self._edit, chip))
            chip.cross.clicked.connect(partial(self._end, chip))
        for place, chip in enumerate(self.chips):
            if place < len(states):
                chip.show_state(states[place])
            chip.setVisible(place < len(states))
        self.arrange()

    def _edit(self, chip: Chip) -> None:
        self.edit_wanted.emit(chip.state, chip)

    def _end(self, chip: Chip) -> None:
        self.end_wanted.emit(chip.state)
