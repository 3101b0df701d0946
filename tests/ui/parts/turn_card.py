"""The turn card."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from parts.common import TIP, Part, headings_of, is_in_view, rows_that_fit


class TurnCard(Part):
    """Its lists are the target, location and maneuver, and its fields options, range and shots."""

    @property
    def _panel(self):
        return self._gm.window.page.card

    def _field(self, name):
        options = self._panel.options
        return {"options": options.words, "range": options.yards, "shots": options.shots}[name]

    def _list(self, name):
        return getattr(self._panel, name)

    @property
    def is_shown(self):
        return self._panel.isVisible()

    @property
    def actor(self):
        return self._panel.title.text().removesuffix("’s turn")

    @property
    def target(self):
        """The roster must mark the same one."""
        assert self._gm.window.page.roster.table.target == self._panel.target.value()
        return self.chosen("target")

    @property
    def attacks(self):
        return self._gm.table(self._panel.table)

    @property
    def picked_attack(self):
        return self.attacks[self._panel.attack]["Attack"]

    @property
    def remark(self):
        return self._panel.options.remark.text()

    @property
    def button(self):
        return self._panel.go

    @property
    def rows_that_fit(self):
        return rows_that_fit(self._panel.table)

    @property
    def scrolls_sideways(self):
        table = self._panel.table
        return table.horizontalHeader().length() > table.viewport().width()

    def _row(self, attack):
        return [row["Attack"] for row in self.attacks].index(attack)

    def attack(self, name):
        return self.attacks[self._row(name)]

    def tip(self, attack, heading):
        table = self._panel.table
        return table.model().index(self._row(attack), headings_of(table).index(heading)).data(TIP)

    def width_of(self, heading):
        return self._panel.table.columnWidth(headings_of(self._panel.table).index(heading))

    def is_on_screen(self, attack):
        return is_in_view(self._panel.table, self._row(attack))

    def choices(self, name):
        return [self._list(name).itemText(at) for at in range(self._list(name).count())]

    def chosen(self, name):
        return self._list(name).currentText()

    def is_open(self, name):
        return self._list(name).view().isVisible()

    def typed(self, name):
        return self._field(name).text()

    def has_keyboard_in(self, name):
        return self._field(name).hasFocus()

    def act(self):
        self._gm.click(self.button)

    def click_attack(self, name, heading="Attack"):
        table = self._panel.table
        self._gm.click_cell(table, self._row(name), headings_of(table).index(heading))

    def click_field(self, name):
        self._gm.click(self._field(name))

    def fill(self, name, text):
        self._gm.fill(self._field(name), text)

    def choose(self, name, label):
        self._gm.click(self._list(name))
        view = self._list(name).view()
        view.setCurrentIndex(view.model().index(self.choices(name).index(label), 0))
        # Qt ignores a click that comes as soon as this after the list opens.
        self.press_in_list(name, Qt.Key.Key_Return)
        self._gm.settle()

    def press_in_list(self, name, key):
        QTest.keyClick(self._list(name).view(), key)
        self._gm.inputs += 1

    def choose_option(self, start_of_label):
        options = self._panel.options
        options.menu.popup(options.more.mapToGlobal(options.more.rect().bottomLeft()))
        entries = options.menu.actions()
        entry = next(one for one in entries if one.text().startswith(start_of_label))
        self._gm.click_entry(options.menu, entry)

    def point_at(self, name):
        """Without a pause, in which odds would be worked out."""
        self._panel.point_at(self._gm[name].id)

    def hurry(self):
        """However slow the machine, two attacks count as close together until `pause`."""
        self._gm.window.page.card.commands.just_acted.setInterval(10**7)

    def pause(self):
        """As long as it takes to read what an attack did."""
        self._gm.window.page.card.commands.just_acted.stop()
