"""The log."""

from parts.common import Part


class Log(Part):
    @property
    def table(self):
        return self._gm.window.page.log.table

    @property
    def entries(self):
        """Each row as it reads, the oldest first."""
        return [row["Entry"] for row in self._gm.table(self.table)]

    @property
    def shows_the_latest(self):
        model = self.table.model()
        last = self.table.visualRect(model.index(model.rowCount() - 1, 0))
        return self.table.viewport().rect().contains(last)

    def _row(self, words):
        return max(row for row, entry in enumerate(self.entries) if words in entry)

    def click(self, words):
        """On the latest row that has them."""
        self._gm.click_cell(self.table, self._row(words))

    def push(self, label):
        """A link, by the start of its label."""
        row = self._row(label)
        self.table.scrollTo(self.table.model().index(row, 0))
        (box,) = (box for link, box in self.table.link_boxes(row) if link.label.startswith(label))
        self._gm.click(self.table.viewport(), box.center())

    def hear_corrections(self):
        """Returns a list that gains the ids of each action and roll whose correction is wanted."""
        heard = []
        self._gm.window.page.space.correction_wanted.connect(lambda *ids: heard.append(ids))
        return heard
