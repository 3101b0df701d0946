"""A name that can be clicked, and the field that lies over one while it is changed."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QStylePainter, QWidget

from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import literal, tooltip
from tracker.ui.widgets.forms import Field
from tracker.ui.workspace import Workspace

_MARGIN, _FOR_THE_ARROW = 4, 18
_MOST_LETTERS = 200


class NameButton(QAbstractButton):
    """Shows as much of a name as there is room for."""

    def __init__(self, tone: str, size: int = 13, bold: bool = False) -> None:
        super().__init__()
        self._tone, self._name, self._arrow = tone, "", 0
        self.setFont(theme.font(size, bold))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)

    def show_name(self, name: str, tip: str, has_menu: bool = False) -> None:
        arrow = theme.px(_FOR_THE_ARROW) if has_menu else 0
        if (name, arrow) != (self._name, self._arrow):
            self._name, self._arrow = name, arrow
            self.setText(literal(name))
            self.setToolTip(tooltip(name, tip))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._name) + theme.px(2 * _MARGIN + 1)
        return QSize(width + self._arrow, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme.px(60), self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        margin = theme.px(_MARGIN)
        area = self.rect().adjusted(margin, 0, -margin - self._arrow, 0)
        shown = self.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideRight, area.width())
        painter = QStylePainter(self)
        with painter:
            painter.setPen(theme.tone(self._tone))
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, shown)
            if self._arrow:
                at_the_right = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
                painter.drawText(self.rect().adjusted(0, 0, -margin, 0), at_the_right, "▾")


class NameField(Field):
    """Enter, or doing anything else, keeps the new name. Esc keeps the old one."""

    def __init__(
        self, space: Workspace, over: QWidget, area: QRect, name: str, rename: Callable[[str], None]
    ) -> None:
        super().__init__("New name")
        self._space, self._old, self._rename, self._is_done = space, name, rename, False
        self.setParent(over)
        self.setMaxLength(_MOST_LETTERS)
        self.setGeometry(area)
        self.setText(name)
        self.selectAll()
        self.show()
        self.setFocus()
        space.about_to_act.connect(self._finish)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._old)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _finish(self) -> None:
        if self._is_done:
            return
        self._is_done = True
        if self.hasFocus():
            self._space.line_wanted.emit("")
        self.hide()
        self.deleteLater()
        if (name := self.value()) and name != self._old:
            self._space.commands.attempt(lambda: self._rename(name))
