"""The players' window, for a second screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.describe.players_view import PlayersView, players_view
from tracker.ui.controller import Controller
from tracker.ui.widgets.basic import Card, ElidedLabel, Label, column, row
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row
from tracker.ui.widgets.dialog import Dialog

# Large enough to read from across a table.
_MAGNIFIED = 1.5


class PlayersWindow(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "The fight (F11 fills the screen)")
        self.setWindowFlags(Qt.WindowType.Window)
        self._controller = controller
        self.round = Label(size=34, bold=True)
        self.acting, self.next = (
            ElidedLabel(tone="accent", size=34, bold=True),
            ElidedLabel(tone="muted", size=24),
        )
        self.party = CellTable("The party", {"Name": 220, "State": STRETCH}, 36, headed=False)
        self.others = CellTable("The others", {"Name": STRETCH, "State": 150}, 36, headed=False)
        for table in (self.party, self.others):
            table.magnify(_MAGNIFIED)
            table.setSelectionMode(CellTable.SelectionMode.NoSelection)
        sides = row(Card(self.party), Card(self.others), spacing=10)
        sides.setStretch(0, 2)
        sides.setStretch(1, 1)
        self.setLayout(
            column(row(self.round, self.acting, 1, self.next, spacing=24), sides, spacing=10)
        )
        QShortcut(QKeySequence("F11"), self, self._fill_the_screen)
        controller.changed.connect(self._refresh)
        self._refresh()
        self.fit(1200, 620)

    def _refresh(self) -> None:
        self._show(players_view(self._controller.encounter))

    def _show(self, view: PlayersView) -> None:
        self.round.setText(f"Round {view.round}" if view.round else "No fight")
        self.acting.set_text(view.acting or "")
        self.next.set_text(f"Next: {view.next}" if view.next else "")
        for table, side in ((self.party, view.party), (self.others, view.others)):
            rows: list[Row] = []
            for name, state, wounds in side:
                rows.append((Cell(name, bold=name == view.acting), Cell(chips=state)))
                rows += [
                    (Cell(), Cell(chips=wounds[at : at + 2])) for at in range(0, len(wounds), 2)
                ]
            table.show_rows(rows)

    def _fill_the_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
