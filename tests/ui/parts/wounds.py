"""The wound panel, and its popups."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from parts.common import Part, headings_of
from tracker.model.effect import Effect


class WoundPanel(Part):
    @property
    def _panel(self):
        return self._gm.window.page.wounds

    def _box(self, place):
        return next(box for box in self._panel.list.boxes if box.place.text() == place)

    def _chips(self):
        return [chip for chip in self._panel.states.chips if chip.isVisible()]

    def _chip(self, start):
        return next(chip for chip in self._chips() if chip.state.label.startswith(start))

    def _open(self, title):
        (fold,) = (one for one in self._panel.folds if one.head.accessibleName() == title)
        if fold.inside.isHidden():
            self._gm.click(fold.head)
            self._gm.inputs -= 1

    @property
    def popup(self):
        return QApplication.activePopupWidget()

    @property
    def name(self):
        return self._panel.title.text()

    @property
    def scores(self):
        panel = self._panel
        shown = (
            one for one in (panel.scores, panel.measure, panel.buttons["fp"]) if one.isVisible()
        )
        return " · ".join(one.text() for one in shown)

    @property
    def chips(self):
        return [chip.state.label for chip in self._chips()]

    @property
    def effects(self):
        """The names of those whose chips can be edited."""
        editable = (chip.state.editable for chip in self._chips())
        return [one.name for one in editable if isinstance(one, Effect)]

    @property
    def buttons(self):
        inside = self._panel.findChildren(QAbstractButton)
        return [one.text() for one in inside if one.isVisible()]

    @property
    def has_portrait(self):
        return self._panel.portrait.isVisible()

    @property
    def listed(self):
        """Each wound's place and grade."""
        return [(box.place.text(), box.grade.accessibleName()) for box in self._panel.list.boxes]

    @property
    def armor_table(self):
        self._open("Armor by location")
        return self._panel.table

    @property
    def armor(self):
        return [tuple(row.values()) for row in self._gm.table(self.armor_table)]

    @property
    def layers(self):
        self._open("Armor by location")
        return self._panel.layers.text()

    @property
    def abilities(self):
        self._open("Weapons and abilities")
        page = QTextDocument()
        page.setHtml(self._panel.abilities.text())
        return page.toPlainText()

    @property
    def notes(self):
        self._open("Notes")
        return self._panel.notes.text()

    @property
    def offered(self):
        """In the open list of conditions: what each does, by its name."""
        return {row["Name"]: row["Does"] for row in self._gm.table(self.popup.table)}

    def figures(self, place):
        """Shock, pain and bleeding, as far as they are shown."""
        label = self._box(place).figures
        pairs = label.text().replace("\N{NO-BREAK SPACE}", " ").split(" · ")
        return dict(one.split(" ", 1) for one in pairs) if label.isVisible() else {}

    def remarks(self, place):
        remarks = self._box(place).remarks
        return remarks.text() if remarks.isVisible() else None

    def in_short(self, location):
        """What it says of a location, hurt or not."""
        table, rules = self.armor_table, self._gm.fight.state.rules
        armor_heading = headings_of(table)[1]
        size_heading = "Severity" if rules.injury == "conditional" else "Injury"
        row = {"Location": location, armor_heading: "", size_heading: ""}
        row |= {"Shock": "", "Pain": "", "Bleeds": ""}
        for box in self._panel.list.boxes:
            if box.place.text() == location:
                row[armor_heading] = box.armor.text().replace("DR ", "").replace("EP ", "")
                row[size_heading] = _size_in_short(box)
                shown = self.figures(location).items()
                return row | {name: text for name, text in shown if text not in ("none", "no")}
        return next(
            row | {armor_heading: line[armor_heading]}
            for line, group in zip(self._gm.table(table), table.groups, strict=True)
            if location in [one.name for one in group]
            or location.lower() in line["Armor"].lower().split(", ")
        )

    def click(self, place):
        self._gm.click(self._box(place))

    def click_figure(self, location_id):
        self._gm.click_location(self._panel.figure, location_id)

    def push(self, label):
        """A button of the open popup, or else of the panel."""
        self._gm.push(label, self.popup or self._panel)

    def add(self, name):
        """By mouse, from the list."""
        self.push("+ condition")
        self._gm.click_cell(self.popup.table, list(self.offered).index(name))

    def edit(self, start_of_label):
        self._gm.click(self._chip(start_of_label))
        return self.popup

    def remove(self, start_of_label):
        self._gm.click(self._chip(start_of_label).cross)

    def click_outside(self):
        QTest.mouseClick(self.popup, Qt.MouseButton.LeftButton, pos=QPoint(-20, -20))
        self._gm.settle()

    def first_aid(self, choose=None):
        """The entries of its menu, of which one may be chosen."""
        menu = self._panel.first_aid.menu()
        # A click on the button would not return until the menu had closed.
        menu.popup(self._panel.first_aid.mapToGlobal(QPoint()))
        entries = {one.text(): one for one in menu.actions() if not one.isSeparator()}
        if choose:
            self._gm.click_entry(menu, entries[choose])
        menu.close()
        return list(entries)


def _size_in_short(box):
    """Such as "Minor −4" or "−7 HP", or "−1 crippled" for a part that is out of use."""
    word, _, size = box.grade.accessibleName().partition(" · ")
    size = size.removeprefix("severity ").removesuffix(" HP")
    if size and box.remarks.text().startswith("This part is"):
        return f"{size} {word.lower()}"
    return f"{word} {size}".strip()
