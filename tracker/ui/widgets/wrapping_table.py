"""A short table whose rows grow to hold their text."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from tracker.ui.widgets import theme
from tracker.ui.widgets.cells import PADDING, Cell, CellDelegate, CellTable, Index, Row


class _WrappingDelegate(CellDelegate):
    def paint_cell(self, painter: QPainter, area: QRect, cell: Cell, index: Index) -> None:
        """Every cell starts on the row's first line, however tall the row is."""
        usual = self._view.verticalHeader().defaultSectionSize()
        if cell.chips:
            super().paint_cell(painter, QRect(area.x(), area.y(), area.width(), usual), cell, index)
        else:
            painter.setFont(theme.font(bold=cell.bold))
            painter.setPen(theme.tone(cell.tone))
            flags, _ = _wrapped(cell, area.width())
            above = (usual - painter.fontMetrics().height()) // 2
            painter.drawText(area.adjusted(0, above, 0, 0), flags, cell.text)


class WrappingTable(CellTable):
    def __init__(
        self, name: str, columns: Mapping[str, int], row_height: int = 22, headed: bool = True
    ) -> None:
        super().__init__(name, columns, row_height, headed)
        self._delegate = _WrappingDelegate(self, self.cells)
        self.setItemDelegate(self._delegate)
        self.setVerticalScrollMode(CellTable.ScrollMode.ScrollPerPixel)
        # Queued, since Qt tells of a stretched column's new width before it has it.
        resized = self.horizontalHeader().sectionResized
        resized.connect(self.fit_rows, Qt.ConnectionType.QueuedConnection)

    def show_rows(self, rows: Sequence[Row]) -> None:
        super().show_rows(rows)
        self.fit_rows()

    def fit_rows(self) -> None:
        usual = self.verticalHeader().defaultSectionSize()
        around = usual - QFontMetrics(theme.font()).height()
        for line in range(self.cells.rowCount()):
            tallest = max(
                _wrapped(cell, self.columnWidth(place) - PADDING)[1]
                for place, cell in enumerate(self.cells.row(line))
            )
            self.setRowHeight(line, max(usual, tallest + around))


def _wrapped(cell: Cell, width: int) -> tuple[int, int]:
    """How to break its lines, and the height that they take. Between words, if that will do."""
    metrics = QFontMetrics(theme.font(bold=cell.bold))
    for flag in (Qt.TextFlag.TextWordWrap, Qt.TextFlag.TextWrapAnywhere):
        box = metrics.boundingRect(QRect(0, 0, width, 0), flag, cell.text)
        if box.width() <= width:
            break
    return flag, box.height()
