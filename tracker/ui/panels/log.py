"""What has happened, the latest first."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from tracker.model.encounter import LogEntry
from tracker.ui.widgets.basic import Card, Label, heading, row
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row

_WORKING_IN_TOOLTIP = 30


class LogPanel(Card):
    def __init__(self, commands: Sequence[QAction]) -> None:
        super().__init__()
        self._log: Sequence[LogEntry] = ()
        self.table = CellTable("Log", {"Round": 38, "Entry": STRETCH}, row_height=21, headed=False)
        self.table.addActions(commands)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        hint = Label(
            "Hover for the working · double-click a hit or roll to correct it", "muted", size=11
        )
        hint.setMinimumWidth(1)
        self.fill(row(heading("Log"), 1, hint), self.table)

    def show_log(self, log: Sequence[LogEntry]) -> None:
        if log is not self._log:
            self._log = log
            self.table.clearSelection()
            self.table.cells.show(len(log), lambda line: _row(log[-1 - line], is_latest=not line))
            self.table.scrollToTop()

    def select_latest(self, action_id: str | None) -> None:
        """The first line of that action, or else the latest of all."""
        lines = (
            line for line, entry in enumerate(reversed(self._log)) if entry.action == action_id
        )
        self.table.selectRow(max(lines, default=0))

    def selected(self) -> LogEntry | None:
        return next((self._log[-1 - line] for line in self.table.selected_rows()), None)


def _row(entry: LogEntry, is_latest: bool) -> Row:
    working = entry.steps[:_WORKING_IN_TOOLTIP]
    more = ["… Edit > Copy the working has the rest"] if working != entry.steps else []
    return (
        Cell(f"R{entry.round}" if entry.round else "", tone="muted"),
        Cell(
            entry.text, "\n".join([entry.text, *working, *more]), "text" if is_latest else "muted"
        ),
    )
