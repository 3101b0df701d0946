"""The log."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from parts.common import Part


class Log(Part):
    @property
    def _table(self):
        return self._gm.window.page.log.table

    @property
    def entries(self):
        """The latest first."""
        return [row["Entry"].strip() for row in self._gm.table(self._table)]

    @property
    def picked(self):
        return self.entries[self._table.currentIndex().row()]

    def _row(self, words):
        return next(row for row, entry in enumerate(self.entries) if words in entry)

    def height_of(self, row):
        return self._table.rowHeight(row)

    def focus(self):
        self._table.setFocus()

    def click(self, words):
        self._gm.click_cell(self._table, self._row(words), 1)

    def double_click(self, words):
        point = self._gm.click_cell(self._table, self._row(words), 1)
        QTest.mouseDClick(self._table.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self._gm.settle()
