"""The camp's list of encounters: the prepared ones, loose fights, and a fold of the fought."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QMenu

from tracker.fight.campaign import Page, PageKind
from tracker.ui.campaign.renaming import NameField
from tracker.ui.campaign.row_buttons import RowButtons
from tracker.ui.campaign.ways import name_of, offer, origin_of, other_campaigns
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, row
from tracker.ui.widgets.buttons import CommandButton
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row
from tracker.ui.workspace import Workspace

_ROW_HEIGHT = 46
_MORE = "⋯"
_BUTTONS = {
    PageKind.PREPARED: ("Start", "Edit"),
    PageKind.LOOSE: ("Resume",),
    PageKind.FOUGHT: ("Read",),
}


class EncounterList(Card):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._controller = space, space.controller
        # None is the fold's own row.
        self._rows: list[Page | None] = []
        self._fought, self._is_unfolded = 0, False
        self.table = CellTable("Encounters", {"Encounter": STRETCH}, _ROW_HEIGHT, headed=False)
        self.table.setSelectionMode(CellTable.SelectionMode.NoSelection)
        self.table.setVerticalScrollMode(CellTable.ScrollMode.ScrollPerPixel)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setMinimumHeight(theme.px(_ROW_HEIGHT))
        self.buttons = RowButtons(self.table, self._labels, two_lines=True)
        self.buttons.clicked.connect(self._click)
        self.menu = QMenu(self)
        self.copies = QMenu("Copy to another campaign", self)
        self.nothing = Label("None is prepared yet.", "muted")
        new = CommandButton(space.commands.actions["new_encounter"], "+ New encounter")
        self.fill(row(Label("Encounters", size=16, bold=True), 1, new), self.nothing, self.table)
        edges = self.body.contentsMargins()
        around = edges.top() + edges.bottom() + 2 * self.body.spacing()
        self._above_and_below = max(new.sizeHint().height(), theme.px(28)) + around

    def refresh(self) -> None:
        of_kind = self._controller.playing.campaign.of_kind
        fought = of_kind(PageKind.FOUGHT)[::-1]
        rows: list[Page | None] = [*of_kind(PageKind.PREPARED), *of_kind(PageKind.LOOSE)[::-1]]
        if fought:
            rows += [None, *(fought if self._is_unfolded else ())]
        self._rows, self._fought = rows, len(fought)
        self.table.cells.show(len(rows), self._cell)
        self.table.viewport().update()
        self.table.setVisible(bool(rows))
        self.nothing.setVisible(not rows)
        # What the list does not need goes to the journal.
        self.setMaximumHeight(max(1, len(rows)) * theme.px(_ROW_HEIGHT) + self._above_and_below)

    def _cell(self, at: int) -> Row:
        if not (page := self._rows[at]):
            return [
                Cell(f"{'▾' if self._is_unfolded else '▸'} {self._fought} fought", tone="muted")
            ]
        loose = "With its own party · " if page.kind is PageKind.LOOSE else ""
        return [Cell(name_of(page), loose + page.summary, bold=True)]

    def _labels(self, at: int) -> list[str]:
        if not (page := self._rows[at]):
            return []
        again = ["Run again"] if origin_of(self._space, page) else []
        return [*again, *_BUTTONS[page.kind], _MORE]

    def _click(self, at: int, label: str) -> None:
        if not (page := self._rows[at]):
            self._is_unfolded = not self._is_unfolded
            self.refresh()
        elif label == _MORE:
            self._open_menu(page, at)
        elif label in ("Start", "Run again"):
            self._space.go(lambda playing: playing.start(origin_of(self._space, page) or page))
        elif label:
            self._space.go(lambda playing: playing.open(page))

    def _open_menu(self, page: Page, at: int) -> None:
        space, menu, go = self._space, self.menu, self._controller.go
        menu.clear()
        offer(space, menu, "Rename", partial(self._rename, page, at))
        if page.kind is PageKind.PREPARED:
            offer(space, menu, "Duplicate", lambda: go(lambda playing: playing.duplicate(page)))
            self.copies.clear()
            for key, name in other_campaigns(space).items():
                offer(space, self.copies, name, partial(self._copy, page, key, name))
            menu.addMenu(self.copies).setEnabled(not self.copies.isEmpty())
        menu.addSeparator()
        offer(space, menu, "Delete", lambda: go(lambda playing: playing.delete(page)))
        menu.popup(self.table.viewport().mapToGlobal(self.buttons.boxes(at)[_MORE].bottomLeft()))

    def _copy(self, page: Page, campaign_id: str, name: str) -> None:
        self._controller.copy_to_campaign(page, campaign_id)
        self._controller.notified.emit(f"{page.name} is copied to {name}.")

    def _rename(self, page: Page, at: int) -> None:
        def rename(name: str) -> None:
            self._controller.go(lambda playing: playing.rename(page, name))

        first = min(self.buttons.boxes(at).values(), key=QRect.left)
        area = QRect(0, self.table.rowViewportPosition(at), first.left() - 4, first.height())
        NameField(self._space, self.table.viewport(), area, page.name, rename)
