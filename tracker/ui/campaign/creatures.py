"""The library's creatures, beside the roster of an encounter that is being prepared."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.entry.adding import adding
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules.armor import Threat, protection
from tracker.storage.library_entries import Entry
from tracker.ui.campaign.row_buttons import RowButtons
from tracker.ui.library.browser import Browser
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, row
from tracker.ui.widgets.buttons import CommandButton
from tracker.ui.workspace import Workspace


class _Creatures(Browser):
    """With room for no more than a name and a summary."""

    def _about(self, entry: Entry) -> str:
        """First what matters in choosing a foe: its armor, and what it attacks with."""
        sheet = entry.creature
        assert sheet
        who = Combatant(id="", name=sheet.name, sheet=sheet)
        dr = protection(who, sheet.body.core, Threat(), Switches(edge_protection="off")).dr
        attacks = dict.fromkeys(f"{one.name} {one.skill or ''}".strip() for one in sheet.attacks)
        return " · ".join(filter(None, [f"DR {dr}", ", ".join(attacks), super()._about(entry)]))

    def _show_columns(self, wanted: Mapping[str, bool]) -> None:
        super()._show_columns(dict.fromkeys(wanted, False) | {"About": True})


class CreatureList(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._controller, actions = space, space.controller, space.commands.actions
        self._entries: list[Entry] | None = None
        self.browser = _Creatures()
        self.browser.when_empty = "Paste a stat block, or import sheets, to fill the library."
        table = self.browser.table
        table.horizontalHeader().hide()
        table.setColumnWidth(0, theme.px(130))
        table.set_row_height(32)
        table.setMinimumHeight(theme.px(32))
        table.setSelectionMode(table.SelectionMode.SingleSelection)
        table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.buttons = RowButtons(table, lambda _: ["+ Add"])
        self.buttons.clicked.connect(self._click)
        self.browser.search.setPlaceholderText("Search creatures")
        self.browser.search.returnPressed.connect(self._add)
        paste = CommandButton(actions["paste"], "Paste a stat block")
        head = row(Label("Library", size=16, bold=True), 1, paste)
        head.addWidget(CommandButton(actions["import"], "Import…"))
        self.setLayout(layout := column(head, self.browser))
        layout.setContentsMargins(4, 4, 6, 4)
        self._controller.stored.connect(self.refresh)

    def refresh(self) -> None:
        if not self.isHidden() and (entries := self._controller.creatures()) != self._entries:
            self._entries = list(entries)
            picked = next((one.id for one in self.browser.selected()), None)
            self.browser.show_entries(entries, picked)

    def _click(self, at: int, label: str) -> None:
        if label:
            self.browser.table.selectRow(at)
            self._add()

    def _add(self) -> None:
        if picked := self.browser.selected():
            self._space.commands.attempt(lambda: self._controller.submit(adding(picked[0])))
