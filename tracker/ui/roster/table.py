"""The combatants, in turn order."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    QModelIndex,
    QPoint,
    QRect,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QDragEnterEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QTableView

from tracker.model.combatant import Combatant, Side
from tracker.model.conditions import Condition
from tracker.model.encounter import Encounter
from tracker.rules import status
from tracker.rules.injury import injury_system
from tracker.ui.roster.rows import COLUMNS, HEADING_TIPS, has_armor_dice, row_of
from tracker.ui.widgets import theme
from tracker.ui.widgets.armor_cell import armor_heading
from tracker.ui.widgets.cells import CellDelegate, CellModel, CellTable, Index, Row

_ROWS_MEASURED = 60
_ALWAYS_FITS = 3
_BESIDE_A_NAME = 78
_LEAST_FOR_NAME, _LEAST_FOR_STATE = 130, 130
_FIRST_TO_GO = ("Move", "RT", "vs guns", "To DX", "Block", "Parry")
_DRAGGED_ROWS = "application/x-combat-tracker-rows"
_CELL_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled
    | Qt.ItemFlag.ItemIsSelectable
    | Qt.ItemFlag.ItemIsDragEnabled
    | Qt.ItemFlag.ItemNeverHasChildren
)


class RosterModel(CellModel):
    dropped = Signal(int)

    def __init__(self) -> None:
        super().__init__(list(COLUMNS))
        self.heading_tips = HEADING_TIPS
        self.encounter = Encounter()
        # The id of the turn card's target.
        self.target: str | None = None
        # By combatant, with what it was made from: an action changes only a few.
        self._rows: dict[str, tuple[object, Row]] = {}

    def show_encounter(self, encounter: Encounter) -> None:
        if encounter.rules != self.encounter.rules:
            self._rows.clear()
        self.encounter = encounter
        owed = Counter(roll.combatant for roll in encounter.rolls)
        self.rename(1, injury_system(encounter.rules).measure_name)
        self.rename(2, armor_heading(encounter.rules))

        def row_at(index: int) -> Row:
            who = encounter.combatants[index]
            made_from = who, who.id == encounter.turn, owed[who.id]
            if who.id not in self._rows or self._rows[who.id][0] != made_from:
                self._rows[who.id] = made_from, row_of(who, encounter, owed[who.id])
            return self._rows[who.id][1]

        self.show(len(encounter.combatants), row_at)

    def is_marked(self, row: int) -> bool:
        return self.encounter.combatants[row].id == self.encounter.turn

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _CELL_FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [_DRAGGED_ROWS]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_DRAGGED_ROWS, b"selection")
        return data

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        self.dropped.emit(self.rowCount() if row < 0 else row)
        # The move is an action like any other, so the view must not remove rows itself.
        return False


class _NameDelegate(CellDelegate):
    # The end of a name is what tells "Barrow skeleton 3" from "Barrow skeleton 4".
    elide = Qt.TextElideMode.ElideMiddle

    def __init__(self, view: QTableView, model: RosterModel) -> None:
        super().__init__(view, model)
        self._roster = model

    def decorate(self, painter: QPainter, area: QRect, index: Index) -> QRect:
        encounter = self._roster.encounter
        who, middle, size = encounter.combatants[index.row()], area.center().y(), theme.px(4)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tone(who.side))
        painter.drawRoundedRect(area.left() - 4, area.top() + 3, size, area.height() - 6, 2, 2)
        if who.id == encounter.turn:
            left = area.left() + size
            corners = (
                (left, middle - size),
                (left + 2 * size, middle + 1),
                (left, middle + size + 2),
            )
            painter.setBrush(theme.tone("accent"))
            painter.drawPolygon([QPoint(*corner) for corner in corners])
        area = area.adjusted(4 * size, 0, -size, 0)
        font = theme.font(bold=who.id == encounter.turn)
        spare = area.width() - theme.text_width(who.name, font) - 2 * size
        is_target = who.id == self._roster.target
        painter.setFont(theme.font(10, bold=is_target))
        painter.setPen(theme.tone("alarm" if is_target else "muted"))
        # The name comes before any word beside it.
        word, shorter = ("◎ target", "◎") if is_target else (who.side, "")
        word = word if painter.fontMetrics().horizontalAdvance(word) <= spare else shorter
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, word)
        return area.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(word), 0)


class Roster(CellTable):
    picked = Signal()
    # The GM, and not the program, has picked this one combatant.
    pointed_at = Signal(str)
    # The id that the selection was dropped before, or None for the end.
    dragged = Signal(object)
    # Who is folded away, or could be, has changed.
    folded = Signal()

    def __init__(self, compact: bool) -> None:
        self._model = RosterModel()
        super().__init__("Combatants", COLUMNS, model=self._model)
        self.is_unfolded = False
        # The width that each column needs, but for the state's, which takes the rest.
        self._needed = _usual_widths()
        self._has_armor_dice = False
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The ids of those who are out, as of when the turn last passed.
        self._out: set[str] = set()
        self._shown_though_out: set[str] = set()
        # The last row brought into sight, until the GM scrolls away from it.
        self._row_in_sight: int | None = None
        self.verticalScrollBar().actionTriggered.connect(self._let_row_go)
        self.set_compact(compact)
        self.setItemDelegateForColumn(0, _NameDelegate(self, self._model))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTableView.DragDropMode.InternalMove)
        self.setDragDropOverwriteMode(False)
        self.selectionModel().selectionChanged.connect(self.picked)
        self.clicked.connect(self._point)
        self._model.dropped.connect(lambda row: self.dragged.emit(self._id_at(row)))

    def set_compact(self, compact: bool) -> None:
        self.set_row_height(16 if compact else 26)

    @property
    def target(self) -> str | None:
        return self._model.target

    def mark_target(self, combatant_id: str | None) -> None:
        if combatant_id != self._model.target:
            self._model.target = combatant_id
            self.viewport().update()

    def selected(self) -> list[Combatant]:
        everyone = self._model.encounter.combatants
        rows = (row for row in self.selected_rows() if not self.isRowHidden(row))
        return [everyone[row] for row in rows if row < len(everyone)]

    def out_of_the_fight(self) -> list[Combatant]:
        return [who for who in self._model.encounter.combatants if who.id in self._out]

    def unfold(self, is_unfolded: bool) -> None:
        self.is_unfolded = is_unfolded
        self._hide_rows(keeping={who.id for who in self.selected()})

    def select(self, ids: Sequence[str]) -> None:
        rows = [row for row, who in enumerate(self._model.encounter.combatants) if who.id in ids]
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for row in rows:
            self.showRow(row)
            selection.select(self._model.index(row, 0), self._model.index(row, len(COLUMNS) - 1))
        if rows:
            self.selectionModel().setCurrentIndex(self._model.index(rows[0], 0), flag.NoUpdate)
        self.selectionModel().select(selection, flag.ClearAndSelect)

    def start_afresh(self) -> None:
        """For another fight, whose combatants may have the same ids."""
        self.is_unfolded, self._needed = False, _usual_widths()
        with QSignalBlocker(self):
            self.clearSelection()
        self._let_row_go()
        self.scrollToTop()

    def show_encounter(self, encounter: Encounter, pick: str | None = None) -> None:
        before, ids = self._model.encounter, [pick] if pick else [who.id for who in self.selected()]
        with QSignalBlocker(self):
            self._model.show_encounter(encounter)
        self._fold(before, encounter, keeping=set(ids))
        with QSignalBlocker(self):
            ids = [
                one for one in ids if one == pick or one not in self._out - self._shown_though_out
            ]
            if [who.id for who in self.selected()] != ids or not ids:
                self.select(ids)
            if not self.selected() and encounter.combatants:
                owing = [roll.combatant for roll in encounter.rolls[:1]]
                self.select(owing or [encounter.turn or encounter.combatants[0].id])
        if encounter.rules != before.rules:
            self._needed = _usual_widths()
        self._measure_columns()
        self._fit_columns()
        if encounter.turn != before.turn and (actor := encounter.get(encounter.turn)):
            self._scroll_to_turn([who.id for who in encounter.combatants].index(actor.id))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._point()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        if self._row_in_sight is not None:
            self.scrollTo(self._model.index(self._row_in_sight, 0))

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        self._row_in_sight = index.row()
        super().scrollTo(index, hint)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Files are for the window.
        if event.mimeData().hasUrls():
            event.ignore()
        else:
            super().dragEnterEvent(event)

    def _fold(self, before: Encounter, encounter: Encounter, keeping: set[str]) -> None:
        """Rows leave only as the turn passes, so that none moves under the pointer."""
        has_passed = (before.round, before.turn) != (encounter.round, encounter.turn)
        among = (who for who in encounter.combatants if has_passed or who.id in self._out)
        self._out = {who.id for who in among if _can_fold(who, encounter)}
        self._hide_rows(set() if has_passed else keeping | self._shown_though_out)

    def _hide_rows(self, keeping: set[str]) -> None:
        self._shown_though_out = self._out & keeping
        hidden = set() if self.is_unfolded else self._out - keeping
        for row, who in enumerate(self._model.encounter.combatants):
            if self.isRowHidden(row) != (who.id in hidden):
                self.setRowHidden(row, who.id in hidden)
        self.folded.emit()

    def _measure_columns(self) -> None:
        """A number is never cut short. Columns only grow, so that they do not jump about."""
        rows = [self._model.row(n) for n in range(min(_ROWS_MEASURED, self._model.rowCount()))]
        for heading, cells in zip(self._needed, zip(*rows, strict=True), strict=False):
            longest = max((cell.text for cell in cells), key=len)
            if len(longest) > _ALWAYS_FITS:
                beside = _BESIDE_A_NAME if heading == "Combatant" else 12
                needed = theme.text_width(longest, theme.font(bold=True)) + theme.px(beside)
                self._needed[heading] = max(self._needed[heading], needed)
        self._has_armor_dice = has_armor_dice(self._model.encounter)

    def _fit_columns(self) -> None:
        """Where room is short, the name and the state matter more than some of the figures."""
        # Less a scroll bar, so that its coming changes nothing.
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        widths = dict(self._needed)
        name = widths.pop("Combatant")
        if not self._has_armor_dice:
            del widths["vs guns"]
        least = theme.px(_LEAST_FOR_NAME + _LEAST_FOR_STATE)
        counts_hp = not injury_system(self._model.encounter.rules).size_names
        for heading in _FIRST_TO_GO:
            if room - sum(widths.values()) < least and not (heading == "RT" and counts_hp):
                widths.pop(heading, None)
        spare = room - sum(widths.values()) - least
        widths["Combatant"] = min(name, theme.px(_LEAST_FOR_NAME) + min(spare, spare // 3))
        for column, heading in enumerate(self._needed):
            self.setColumnHidden(column, heading not in widths)
            if heading in widths:
                self.setColumnWidth(column, widths[heading])

    def _scroll_to_turn(self, row: int) -> None:
        """With whoever is next in sight too."""
        later = (one for one in range(row + 1, self._model.rowCount()) if not self.isRowHidden(one))
        for one in (next(later, row), row):
            self.scrollTo(self._model.index(one, 0))

    def _let_row_go(self) -> None:
        self._row_in_sight = None

    def _point(self) -> None:
        if len(chosen := self.selected()) == 1:
            self.pointed_at.emit(chosen[0].id)

    def _id_at(self, row: int) -> str | None:
        return next((who.id for who in self._model.encounter.combatants[row:]), None)


def _usual_widths() -> dict[str, int]:
    return {heading: theme.px(width) for heading, width in COLUMNS.items() if width}


def _can_fold(who: Combatant, encounter: Encounter) -> bool:
    """Nobody who acts or owes a roll, and no hero who may yet be saved."""
    hindrance = status.why_out(who, encounter.rules) if encounter.round else None
    if not hindrance or who.id == encounter.turn or encounter.owed_by(who.id):
        return False
    return who.side is not Side.PARTY or hindrance in (Condition.DEAD, Condition.IN_RESERVE)
