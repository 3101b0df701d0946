"""The line, the roster, the log and the wound panel, as a GM sees and works them."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtTest import QTest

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


class Line(Part):
    """Where hits and commands are typed."""

    @property
    def _panel(self):
        return self._gm.window.line

    @property
    def field(self):
        """For a test that sends events of its own."""
        return self._panel.field

    @property
    def text(self):
        return self.field.text()

    @property
    def preview(self):
        return self._panel.preview.text()

    @property
    def hint(self):
        return self._panel.hint.text()

    @property
    def outcomes(self):
        return [chip.label for chip in self._panel.outcome.chips]

    @property
    def commands(self):
        """Those that are listed for what has been typed."""
        listed = self._panel.list
        rows = self._gm.table(listed.table) if listed.isVisible() else []
        return [row["Command"] for row in rows]

    @property
    def chosen_command(self):
        return self._panel.list.chosen

    @property
    def has_keyboard(self):
        return self._gm.window.focusWidget() is self.field

    def focus(self):
        self.field.setFocus()

    def put(self, text):
        """All at once, as if pasted over what was there."""
        self.field.setText(text)

    def enter(self, text):
        """Wherever the keyboard is."""
        self.put(text)
        QTest.keyClick(self.field, Qt.Key.Key_Return)
        self._gm.settle()


class Roster(Part):
    @property
    def view(self):
        """For a test that sends events of its own."""
        return self._gm.window.roster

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
        fold = self._gm.window.roster_card.fold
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


class Log(Part):
    @property
    def _table(self):
        return self._gm.window.log.table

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


class WoundPanel(Part):
    @property
    def _panel(self):
        return self._gm.window.wounds

    def _box(self, place):
        return next(box for box in self._panel.list.boxes if box.place.text() == place)

    @property
    def name(self):
        return self._panel.title.text()

    @property
    def scores(self):
        return self._panel.statistics.text() if self._panel.statistics.isVisible() else None

    @property
    def chips(self):
        return [chip.label for chip in self._panel.state.chips]

    @property
    def has_portrait(self):
        return self._panel.portrait.isVisible()

    @property
    def heading(self):
        return self._panel.list.heading.text()

    @property
    def listed(self):
        """Each wound's place and grade."""
        return [(box.place.text(), box.grade.accessibleName()) for box in self._panel.list.boxes]

    @property
    def armor(self):
        """None while it is out of sight."""
        table = self._panel.table
        return [tuple(row.values()) for row in self._gm.table(table)] if table.isVisible() else None

    @property
    def effects(self):
        """With the layers of armor that wear down, and cover."""
        return self._gm.table(self._panel.effects)

    @property
    def shows_effects(self):
        return self._panel.effects.isVisible()

    @property
    def stats(self):
        """None while the wounds are shown in their place."""
        return self._panel.stats.toPlainText() if self._panel.stats.isVisible() else None

    def figures(self, place):
        """Shock, pain and bleeding, as far as they are shown."""
        labels = self._box(place).figures
        return {name: label.text() for name, label in labels.items() if label.isVisible()}

    def remarks(self, place):
        remarks = self._box(place).remarks
        return remarks.text() if remarks.isVisible() else None

    def in_short(self, location):
        """What it says of a location, hurt or not."""
        panel, rules = self._panel, self._gm.fight.state.rules
        armor_heading = headings_of(panel.table)[1]
        size_heading = "Severity" if rules.injury == "conditional" else "Injury"
        row = {"Location": location, armor_heading: "", size_heading: ""}
        row |= {"Shock": "", "Pain": "", "Bleeds": ""}
        for box in panel.list.boxes:
            if box.place.text() == location:
                row[armor_heading] = box.armor.text().replace("DR ", "").replace("EP ", "")
                row[size_heading] = _size_in_short(box)
                shown = {name: label.text() for name, label in box.figures.items()}
                return row | {
                    name: text for name, text in shown.items() if text not in ("none", "no")
                }
        return next(
            row | {armor_heading: line[armor_heading]}
            for line, group in zip(self._gm.table(panel.table), panel.table.groups, strict=True)
            if location in [one.name for one in group]
            or location.lower() in line["Armor"].lower().split(", ")
        )

    def click(self, place):
        self._gm.click(self._box(place))

    def click_figure(self, location_id):
        self._gm.click_location(self._panel.figure, location_id)

    def click_stats(self):
        self._gm.click(self._panel.stats.viewport())

    def edit_effect(self, name):
        self._click_effect(name, 0)

    def show_or_hide_effect(self, name):
        self._click_effect(name, 3)

    def remove_effect(self, name):
        self._click_effect(name, 4)

    def _click_effect(self, name, column):
        row = [row["Effects and layers"] for row in self.effects].index(name)
        self._gm.click_cell(self._panel.effects, row, column)


def _size_in_short(box):
    """Such as "Minor −4" or "−7 HP", or "−1 crippled" for a part that is out of use."""
    word, _, size = box.grade.accessibleName().partition(" · ")
    size = size.removeprefix("severity ").removesuffix(" HP")
    if size and box.remarks.text().startswith("This part is"):
        return f"{size} {word.lower()}"
    return f"{word} {size}".strip()
