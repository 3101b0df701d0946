"""The driver's part for the table of several hits."""

from parts.common import Part


class HitTable(Part):
    def __getitem__(self, name):
        return next(line for line in self._gm.dialog.rows if line.who.name == name)

    @property
    def targets(self):
        return [line.who.name for line in self._gm.dialog.rows]
