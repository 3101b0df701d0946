"""The creature editor."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget

from tracker.model.combatant import Combatant, Side
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.rules.anatomy import present_locations
from tracker.rules.costs import point_costs
from tracker.text import capital
from tracker.ui.kit import theme
from tracker.ui.kit.cells import STRETCH, Cell, CellTable
from tracker.ui.kit.dialog import FormDialog
from tracker.ui.kit.forms import Choice, Field
from tracker.ui.kit.widgets import Card, Label, column, row, scrolling
from tracker.ui.panels.armor_cell import armor_cell, armor_heading
from tracker.ui.sheet.armor_tab import ArmorTab
from tracker.ui.sheet.basics_tab import BasicsTab
from tracker.ui.sheet.traits_tab import TraitsTab

SIDES = {side: capital(side) for side in Side}


class SheetDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        sheet: Sheet,
        side: Side,
        rules: Switches,
        save: Callable[[Sheet, Side], None],
    ) -> None:
        super().__init__(parent, "Sheet")
        self._original, self._rules, self._save = sheet, rules, save
        name = self.form.add("name", Field("Name"))
        self.side = Choice("Side", SIDES)
        self.side.set_value(side)
        self.basics, self.traits = BasicsTab(self.form, sheet), TraitsTab(self.form, sheet)
        self.armor = ArmorTab(sheet.armor, sheet.body)
        self.tabs = QTabWidget()
        for tab, title in (
            (self.basics, "&1 Attributes and attacks"),
            (self.armor, "&2 Armor"),
            (self.traits, "&3 Traits"),
        ):
            self.tabs.addTab(scrolling(column(tab)), title)
            tab.changed.connect(self.refresh)
        columns = {"Location": STRETCH, armor_heading(rules): 66}
        self.protection = CellTable("Armor by location", columns, row_height=20)
        self.costs = Label(size=12, wrap=True)
        summary = Card(self.protection, self.costs)
        summary.setFixedWidth(theme.px(225))
        self.form.load(sheet)
        self.top = row(Label("Name"), name, Label("Side"), self.side)
        self.lay_out(self.top, row(self.tabs, summary))
        self.fit(1140, 630)
        name.setFocus()

    def sheet(self) -> Sheet:
        return self.form.build(
            Sheet,
            **self.basics.values(),
            **self.traits.values(),
            armor=self.armor.pieces(),
            body=self._original.body,
        )

    def preview(self) -> None:
        sheet = self.sheet()
        self.basics.show_derived(sheet)
        who = Combatant(id="", name=sheet.name, sheet=sheet)
        self.protection.show_rows(
            [(Cell(one.name), armor_cell(who, one, self._rules)) for one in present_locations(who)]
        )
        costs = point_costs(sheet)
        lines = [f"{cost.label}: {cost.amount}" for cost in costs]
        self.costs.setText(
            "\n".join([*lines, f"In all {sum(cost.amount for cost in costs)} points"])
        )
        self.costs.setVisible(bool(costs))

    def commit(self) -> None:
        self._save(self.sheet(), self.side.value())
