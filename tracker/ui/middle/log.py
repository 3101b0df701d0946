"""What has happened, the latest first."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from tracker.describe.exchange import BETWEEN_BRIEFS
from tracker.model.encounter import LogEntry
from tracker.ui.middle.log_commands import EditCommands
from tracker.ui.middle.log_rows import LogRow, LogRows
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, ElidedLabel, heading, row
from tracker.ui.widgets.cells import PADDING, STRETCH, Cell, CellDelegate, CellTable, Index, Row
from tracker.ui.workspace import Workspace

_WORKING_IN_TOOLTIP = 30
_ROW_HEIGHT = 21
_INDENT = " " * 5


class _Delegate(CellDelegate):
    def __init__(self, table: CellTable, rows: LogRows) -> None:
        super().__init__(table, table.cells)
        self._rows = rows

    def paint_cell(self, painter: QPainter, area: QRect, cell: Cell, index: Index) -> None:
        lines = [cell.text]
        if self._rows[index.row()].kind == "summary":
            if area.height() > theme.px(_ROW_HEIGHT):
                lines = _in_two_lines(cell.text, area.width())
            lines[-1] = in_one_line(lines[-1], area.width())
        height = area.height() // len(lines)
        for place, line in enumerate(lines):
            part = QRect(area.left(), area.top() + place * height, area.width(), height)
            super().paint_cell(painter, part, cell._replace(text=line), index)


class LogPanel(Card):
    correction_wanted = Signal()
    # A line for the quick entry.
    offer_taken = Signal(str)

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space = space
        space.commands.add(*EditCommands(space, self.selected).menu())
        commands = space.commands.pick("correct", "remove_hit", "copy")
        self.correction_wanted.connect(commands[0].trigger)
        self.offer_taken.connect(space.line_wanted)
        self._rows = LogRows()
        self.table = CellTable("Log", {"Round": 38, "Entry": STRETCH}, _ROW_HEIGHT, headed=False)
        self._tall_row: int | None = None
        self.table.horizontalHeader().sectionResized.connect(lambda: self._fit_latest_exchange())
        self.table.setItemDelegate(_Delegate(self.table, self._rows))
        self.table.addActions(commands)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.installEventFilter(self)
        self.table.clicked.connect(self._clicked)
        self.table.doubleClicked.connect(self._double_clicked)
        hint = ElidedLabel(tone="muted", size=11)
        hint.set_text("Hover for the working · double-click to correct")
        self.fill(row(heading("Log"), 1, hint, spacing=12), self.table)

    def refresh(self) -> None:
        log = self._space.controller.fight.log
        if log is not self._rows.log:
            self.table.clearSelection()
            self._rows.follow(log)
            self._show_rows()
            self.table.scrollToTop()

    def select_latest(self, action_id: str | None) -> None:
        """The first line of that action, or else the latest of all."""
        self.table.selectRow(self._rows.row_of(action_id))

    def selected(self) -> Sequence[LogEntry]:
        """One line, or all those of an exchange."""
        picked = self._picked()
        return picked.lines if picked else ()

    def activate(self) -> None:
        """What Enter does on the picked row."""
        picked = self._picked()
        if picked and picked.kind in ("summary", "offer"):
            self._clicked()
        else:
            self.correction_wanted.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            return False
        if (lines := self.selected()) and lines[0].exchange:
            self._set_open(lines[0].exchange, event.key() == Qt.Key.Key_Right)
        return True

    def _picked(self) -> LogRow | None:
        return next((self._rows[at] for at in self.table.selected_rows()), None)

    def _clicked(self) -> None:
        picked = self._picked()
        if picked and picked.kind == "offer":
            self.offer_taken.emit(picked.lines[0].offer)
        elif picked and picked.kind == "summary" and (exchange := picked.lines[0].exchange):
            self._set_open(exchange, not self._rows.is_open(exchange))

    def _double_clicked(self) -> None:
        picked = self._picked()
        # On the others, the first click has done all that there is to do.
        if picked and picked.kind not in ("summary", "offer"):
            self.correction_wanted.emit()

    def _set_open(self, exchange: str, is_open: bool) -> None:
        self.table.clearSelection()
        self._rows.set_open(exchange, is_open)
        self._show_rows()
        self.select_latest(exchange)

    def _show_rows(self) -> None:
        self.table.cells.show(len(self._rows), lambda at: self._cells(self._rows[at]))
        self._fit_latest_exchange()

    def _fit_latest_exchange(self) -> None:
        """It takes two lines where one would cut out its dice."""
        if self._tall_row is not None:
            self.table.setRowHeight(self._tall_row, theme.px(_ROW_HEIGHT))
        self._tall_row = self._rows.row_of_latest_exchange()
        if self._tall_row is not None:
            text = self.table.cells.cell(self._tall_row, 1).text
            if _in_two_lines(text, self.table.columnWidth(1) - PADDING)[1:]:
                self.table.setRowHeight(self._tall_row, theme.px(2 * _ROW_HEIGHT - 4))

    def _cells(self, shown: LogRow) -> Row:
        first = shown.lines[0]
        tone = "text" if shown.lines[-1] is self._rows.log[-1] else "muted"
        when = Cell(f"R{first.round}" if first.round else "", tone="muted")
        match shown.kind:
            case "line":
                return when, Cell(shown.text, _working(first), tone)
            case "summary":
                mark = "▾" if self._rows.is_open(first.exchange or "") else "▸"
                texts = [line.text for line in shown.lines[:_WORKING_IN_TOOLTIP]]
                return when, Cell(f"{mark} {shown.text}", "\n".join(texts), tone)
            case "part":
                return Cell(), Cell(_INDENT + shown.text, _working(first))
        tone = "accent" if shown.kind == "offer" else "muted"
        return Cell(), Cell(_INDENT + _INDENT + shown.text, shown.text, tone)


def _in_two_lines(summary: str, width: int) -> list[str]:
    """Parted between two briefs. One line, if that is enough."""
    briefs = summary.split(BETWEEN_BRIEFS)
    fit = len(briefs)
    while fit > 1 and theme.text_width(BETWEEN_BRIEFS.join(briefs[:fit]), theme.font()) >= width:
        fit -= 1
    first, rest = BETWEEN_BRIEFS.join(briefs[:fit]), BETWEEN_BRIEFS.join(briefs[fit:])
    return [first, _INDENT + rest] if rest else [first]


def in_one_line(summary: str, width: int) -> str:
    """Its start and its outcome. Briefs go whole, since halves of two can read as a third."""
    first, *rest = summary.split(BETWEEN_BRIEFS)
    while rest[1:] and theme.text_width(summary, theme.font()) >= width:
        del rest[0]
        summary = BETWEEN_BRIEFS.join([first, "…", *rest])
    return summary


def _working(entry: LogEntry) -> str:
    working = entry.steps[:_WORKING_IN_TOOLTIP]
    more = ["… Edit > Copy the working has the rest"] if working != entry.steps else []
    return "\n".join([entry.text, *working, *more])
