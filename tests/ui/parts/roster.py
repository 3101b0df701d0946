"""The roster."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parts.common import TIP, Part, headings_of, is_in_view, rows_that_fit

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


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
    def folds(self):
        """The labels of the buttons for those who are out or in reserve."""
        return [one.text() for one in self._gm.window.page.roster.folds.values() if one.isVisible()]

    @property
    def names_shown(self):
        return [self.view.name_shown(row) for row in range(len(self._gm.names))]

    @property
    def picked(self):
        return [who.name for who in self.view.selected()]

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

    def _middle_of(self, name):
        return self.view.visualRect(self.view.model().index(self._gm.names.index(name), 0)).center()

    def click_with(self, key, name):
        held = Qt.KeyboardModifier[f"{key}Modifier"]
        QTest.mouseClick(self.view.viewport(), LEFT, held, self._middle_of(name))
        # Or Qt would take the key to be down still.
        QTest.keyRelease(self.view, Qt.Key[f"Key_{key}"])

    def menu_of(self, name):
        """Opens a row's menu, and gives its entries by label."""
        point, place = self._middle_of(name), self.view.viewport()
        QTest.mouseClick(place, Qt.MouseButton.RightButton, pos=point)
        asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, place.mapToGlobal(point))
        QApplication.sendEvent(place, asked)
        return {one.text(): one for one in self._gm.window.page.roster.menu.actions() if one.text()}

    def choose(self, name, label):
        self._gm.click_entry(self._gm.window.page.roster.menu, self.menu_of(name)[label])

    def _edge_of(self, heading):
        header, at = self.view.horizontalHeader(), self._column(heading)
        return header.viewport(), QPoint(header.sectionPosition(at) + header.sectionSize(at) - 1, 8)

    def drag_edge(self, heading, pixels):
        header, edge = self._edge_of(heading)
        QTest.mousePress(header, LEFT, pos=edge)
        QTest.mouseMove(header, edge + QPoint(pixels, 0))
        QTest.mouseRelease(header, LEFT, pos=edge + QPoint(pixels, 0))

    def double_click_edge(self, heading):
        header, edge = self._edge_of(heading)
        QTest.mouseDClick(header, LEFT, pos=edge)
        QTest.mouseRelease(header, LEFT, pos=edge)

    def picture_of(self, name):
        """Of the row's right end, where it has no words."""
        area = self.view.visualRect(self.view.model().index(self._gm.names.index(name), 0))
        area.moveRight(self.view.viewport().width() - 1)
        return self.view.viewport().grab(area).toImage()

    def focus(self):
        self.click(self.picked[0])

    def pick_all(self):
        self.view.selectAll()

    def start_on(self, name):
        """Picks a row as the program does, which makes no target of it."""
        self.view.select([self._gm[name].id])

    def drag_picked_to_top(self):
        """Off screen there is no dragging, so this is only its drop."""
        data = QMimeData()
        self.view.dropEvent(QDropEvent(QPointF(40, 2), Qt.DropAction.MoveAction, data, LEFT, PLAIN))

    def scroll_up(self):
        self._gm.turn_wheel_over(self.view.viewport(), 1)

    def set_width(self, width):
        self.view.setFixedWidth(width)
        self._gm.settle()
