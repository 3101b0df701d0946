"""What the parts share."""

from PySide6.QtCore import Qt

TIP = Qt.ItemDataRole.ToolTipRole


def headings_of(table):
    model = table.model()
    return [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]


def is_in_view(table, row):
    return table.viewport().rect().contains(table.visualRect(table.model().index(row, 0)))


def rows_that_fit(table):
    return table.viewport().height() // table.rowHeight(0)


class Part:
    def __init__(self, gm):
        self._gm = gm
