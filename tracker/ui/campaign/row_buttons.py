"""Buttons at the right of a table's rows. They are painted, so a long list costs nothing."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from tracker.ui.widgets import theme
from tracker.ui.widgets.cells import Cell, CellDelegate, CellTable, Index

_HEIGHT, _PADDING, _GAP = 26, 10, 5


class RowButtons(CellDelegate):
    """For the last column. A cell's tip, where it has `two_lines`, stands under its text."""

    # The row, and the label of the button or "" for a click beside them.
    clicked = Signal(int, str)

    def __init__(
        self, table: CellTable, labels: Callable[[int], Sequence[str]], two_lines: bool = False
    ) -> None:
        super().__init__(table, table.cells)
        self._table, self._labels, self._two_lines = table, labels, two_lines
        self._last = table.cells.columnCount() - 1
        self._pressed: tuple[int, str] | None = None
        table.setItemDelegateForColumn(self._last, self)
        table.viewport().installEventFilter(self)

    def boxes(self, row: int) -> dict[str, QRect]:
        area, boxes = self._table.visualRect(self._table.cells.index(row, self._last)), {}
        right, top = area.right(), area.center().y() - theme.px(_HEIGHT) // 2
        for label in reversed(self._labels(row)):
            width = theme.text_width(label, theme.font()) + theme.px(2 * _PADDING)
            right -= width + theme.px(_GAP)
            boxes[label] = QRect(right, top, width, theme.px(_HEIGHT))
        return boxes

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.LeftButton:
            point = event.position().toPoint()
            row = self._table.rowAt(point.y())
            boxes = self.boxes(row) if row >= 0 else {}
            place = row, next((label for label, box in boxes.items() if box.contains(point)), "")
            if event.type() != QEvent.Type.MouseButtonRelease:
                self._pressed = place
            elif row >= 0 and place == self._pressed:
                self._pressed = None
                self.clicked.emit(*place)
        return False

    def decorate(self, painter: QPainter, area: QRect, index: Index) -> QRect:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font())
        painter.setBrush(theme.tone("card"))
        for label, box in self.boxes(index.row()).items():
            painter.setPen(theme.tone("line"))
            painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(theme.tone("text"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label)
            area.setRight(box.left() - theme.px(_GAP))
        painter.restore()
        return area

    def paint_cell(self, painter: QPainter, area: QRect, cell: Cell, index: Index) -> None:
        if not (self._two_lines and cell.tip):
            super().paint_cell(painter, area, cell, index)
            return
        width, shift = self._table.viewport().width(), area.height() // 5
        painter.fillRect(area.left(), area.bottom(), width, 1, theme.tone("chip"))
        super().paint_cell(painter, area.translated(0, -shift), cell, index)
        super().paint_cell(painter, area.translated(0, shift), Cell(cell.tip, tone="muted"), index)
