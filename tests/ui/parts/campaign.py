"""The camp, the preparing page, and the ways between the pages."""

from PySide6.QtWidgets import QApplication, QCheckBox

from parts.common import Part


class Campaign(Part):
    @property
    def _page(self):
        return self._gm.window.page

    @property
    def kind(self):
        return self._page.space.kind

    @property
    def title(self):
        return self._page.top_bar.title.text().replace("&&", "&")

    @property
    def blue(self):
        """The label of the button that is blue, if one is."""
        button = self._page.blue_button
        is_blue = button.isVisible() and button.isEnabled() and button.property("primary")
        return button.text() if is_blue else None

    @property
    def encounters(self):
        return [row["Encounter"] for row in self._gm.table(self._page.encounters.table)]

    @property
    def journal(self):
        return [row["Entry"] for row in self._gm.table(self._page.log.table)]

    @property
    def creatures(self):
        return [row["Name"] for row in self._gm.table(self._page.creatures.browser.table)]

    @property
    def notes(self):
        """None unless they are in sight."""
        card = self._page.notes
        return card.text.toPlainText() if card and card.text.isVisible() else None

    @property
    def offered(self):
        """The entries of the menu that is open, by label."""
        menu = QApplication.activePopupWidget()
        return {one.text(): one for one in menu.actions() if one.text()} if menu else {}

    def summary(self, name):
        return self._page.encounters.table.cells.cell(self.encounters.index(name), 0).tip

    def back(self):
        self._gm.click(self._page.top_bar.back)

    def click_title(self):
        self._gm.click(self._page.top_bar.title)

    def choose(self, label):
        menu, entry = QApplication.activePopupWidget(), self.offered[label]
        self._gm.click_entry(menu, entry)
        if entry.menu():
            self._gm.wait_until(entry.menu().isVisible)

    def keep(self, name):
        ticks = QApplication.activePopupWidget().findChildren(QCheckBox)
        self._gm.click(next(one for one in ticks if one.text() == f"Keep {name}"))

    def new_encounter(self, name):
        self._gm.push("+ New encounter")
        self._gm.type(f"{name}\n")

    def push(self, name, label):
        """A button in an encounter's row."""
        panel = self._page.encounters
        self._push(panel.table, panel.buttons, self.encounters.index(name), label)

    def toggle_the_fought(self):
        row = next(at for at, one in enumerate(self.encounters) if one.endswith(" fought"))
        self._gm.click_cell(self._page.encounters.table, row)

    def add(self, creature):
        panel = self._page.creatures
        self._push(panel.browser.table, panel.buttons, self.creatures.index(creature), "+ Add")

    def search(self, text):
        self._gm.click(self._page.creatures.browser.search)
        self._gm.fill(self._page.creatures.browser.search, text)

    def write_notes(self, text):
        self._gm.click(self._page.notes.text.viewport())
        self._gm.type(text)

    def set_wave(self, name, wave):
        self._gm.roster.menu_of(name)
        self.choose("Reserve wave")
        self.choose(f"Wave {wave}")

    def _push(self, table, buttons, row, label):
        table.scrollTo(table.model().index(row, 0))
        self._gm.click(table.viewport(), buttons.boxes(row)[label].center())
