"""The roster."""

from PySide6.QtCore import QModelIndex, Qt

from parts.common import TIP, Part, headings_of, is_in_view, rows_that_fit


class Roster(Part):
    @property
    def view(self):
        """For a test that sends events of its own."""
        return self._gm.window.page.roster.table

    @property
    def is_shown(self):
        return self.view.isVisible()

    @property
    def rows(self):
        return self._gm.table(self.view)

    @property
    def unfolded(self):
        return [name for row, name in enumerate(self._gm.names) if not self.view.isRowHidden(row)]

    @property
    def fold(self):
        """The label of the button for those who are out, if there is one."""
        fold = self._gm.window.page.roster.fold
        return fold.text() if fold.isVisible() else None

    @property
    def picked(self):
        return [who.name for who in self.view.selected()]

    @property
    def acting(self):
        return [name for row, name in enumerate(self._gm.names) if self.view.cells.is_marked(row)]

    @property
    def target(self):
        return self.view.target and self._gm.fight.state.find(self.view.target).name

    @property
    def columns(self):
        """Whether each is shown."""
        headings = enumerate(headings_of(self.view))
        return {heading: not self.view.isColumnHidden(at) for at, heading in headings}

    @property
    def rows_that_fit(self):
        return rows_that_fit(self.view)

    @property
    def scrolls(self):
        return self.view.verticalScrollBar().maximum() > 0

    @property
    def scrolls_sideways(self):
        return self.view.horizontalHeader().length() > self.view.viewport().width()

    @property
    def place(self):
        return self.view.mapTo(self._gm.window, self.view.pos()).y(), *self.view.size().toTuple()

    def _cell(self, name, heading):
        return self.view.cells.cell(self._gm.names.index(name), self._column(heading))

    def _column(self, heading):
        return headings_of(self.view).index(heading)

    def chips(self, name):
        return [chip.label for chip in self._cell(name, "State").chips]

    def vital_chips(self, name):
        """Those that show however little room there is."""
        return self.chips(name)[: self._cell(name, "State").vital_chips]

    def tip(self, name, heading):
        """As rich text."""
        return self.view.model().index(self._gm.names.index(name), self._column(heading)).data(TIP)

    def heading_tip(self, heading):
        return self.view.model().headerData(self._column(heading), Qt.Orientation.Horizontal, TIP)

    def is_faint(self, name):
        return self._cell(name, "Combatant").tone == "faint"

    def is_on_screen(self, name):
        return is_in_view(self.view, self._gm.names.index(name))

    def width_of(self, heading):
        return self.view.columnWidth(self._column(heading))

    def click(self, name):
        self._gm.click_cell(self.view, self._gm.names.index(name))

    def focus(self):
        self.view.setFocus()

    def pick_all(self):
        self.view.selectAll()

    def start_on(self, name):
        """Picks a row as the program does, which makes no target of it."""
        self.view.select([self._gm[name].id])

    def drag_picked_to_top(self):
        """Off screen there is no dragging, so this is only its drop."""
        model = self.view.model()
        model.dropMimeData(model.mimeData([]), Qt.DropAction.MoveAction, 0, 0, QModelIndex())

    def scroll_up(self):
        self._gm.turn_wheel_over(self.view.viewport(), 1)

    def set_width(self, width):
        self.view.setFixedWidth(width)
        self._gm.settle()
