"""The driver's part for the table of several hits."""


class HitTable:
    def __init__(self, gm):
        self._gm = gm

    def __getitem__(self, name):
        return next(line for line in self._gm.dialog.rows if line.who.name == name)

    @property
    def targets(self):
        return [line.who.name for line in self._gm.dialog.rows]
