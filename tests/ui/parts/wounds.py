"""The wound panel."""

from parts.common import Part, headings_of


class WoundPanel(Part):
    @property
    def _panel(self):
        return self._gm.window.page.wounds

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
