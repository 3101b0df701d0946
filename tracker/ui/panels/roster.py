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
from PySide6.QtGui import QDragEnterEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QTableView

from tracker.describe import overview
from tracker.describe.terms import penalty_reasons, reasons
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.rules import status
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.rules.modifiers import Stat
from tracker.rules.status import ExplainedNumber
from tracker.text import count, number
from tracker.ui.panels.armor_cell import armor_cell, armor_heading
from tracker.ui.widgets import theme
from tracker.ui.widgets.cells import STRETCH, Cell, CellDelegate, CellModel, CellTable, Index, Row

_COLUMNS = {
    "Combatant": 164,
    "RT": 36,
    "DR / EP": 62,
    "Dodge": 50,
    "Parry": 44,
    "Block": 44,
    "Move": 43,
    "Penalty": 57,
    "State": STRETCH,
}
_HOW_TO_BEGIN = (
    "No one is here yet.\n\nAdd combatants with F4, drop character sheets on this window,\n"
    "open a saved encounter with Ctrl+O, or try File > Open the example."
)
_DRAGGED_ROWS = "application/x-combat-tracker-rows"


class RosterModel(CellModel):
    dropped = Signal(int)

    def __init__(self) -> None:
        super().__init__(list(_COLUMNS))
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
                self._rows[who.id] = made_from, _row(who, encounter, owed[who.id])
            return self._rows[who.id][1]

        self.show(len(encounter.combatants), row_at)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled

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
        is_target = who.id == self._roster.target
        word = "◎ target" if is_target else who.side
        painter.setFont(theme.font(10, bold=is_target))
        painter.setPen(theme.tone("alarm" if is_target else "muted"))
        area = area.adjusted(4 * size, 0, -size, 0)
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, word)
        return area.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(word) - 2, 0)


class Roster(CellTable):
    picked = Signal()
    # The GM, and not the program, has picked this one combatant.
    pointed_at = Signal(str)
    # The id that the selection was dropped before, or None for the end.
    dragged = Signal(object)

    def __init__(self, compact: bool) -> None:
        self._model = RosterModel()
        super().__init__("Combatants", _COLUMNS, model=self._model)
        self.set_compact(compact)
        self.setItemDelegateForColumn(0, _NameDelegate(self, self._model))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTableView.DragDropMode.InternalMove)
        self.setDragDropOverwriteMode(False)
        self.selectionModel().selectionChanged.connect(self.picked)
        self.clicked.connect(self._point)
        self._model.dropped.connect(lambda row: self.dragged.emit(self._id_at(row)))

    def set_compact(self, compact: bool) -> None:
        self.set_row_height(17 if compact else 28)

    @property
    def target(self) -> str | None:
        return self._model.target

    def mark_target(self, combatant_id: str | None) -> None:
        if combatant_id != self._model.target:
            self._model.target = combatant_id
            self.viewport().update()

    def selected(self) -> list[Combatant]:
        everyone = self._model.encounter.combatants
        return [everyone[row] for row in self.selected_rows() if row < len(everyone)]

    def select(self, ids: Sequence[str]) -> None:
        rows = [row for row, who in enumerate(self._model.encounter.combatants) if who.id in ids]
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for row in rows:
            selection.select(self._model.index(row, 0), self._model.index(row, len(_COLUMNS) - 1))
        if rows:
            self.selectionModel().setCurrentIndex(self._model.index(rows[0], 0), flag.NoUpdate)
        self.selectionModel().select(selection, flag.ClearAndSelect)

    def show_encounter(self, encounter: Encounter, pick: str | None = None) -> None:
        before, ids = self._model.encounter, [pick] if pick else [who.id for who in self.selected()]
        with QSignalBlocker(self):
            self._model.show_encounter(encounter)
            if [who.id for who in self.selected()] != ids or not ids:
                self.select(ids)
            if not self.selected() and encounter.combatants:
                owing = [roll.combatant for roll in encounter.rolls[:1]]
                self.select(owing or [encounter.turn or encounter.combatants[0].id])
        if encounter.rules != before.rules:
            self.setColumnWidth(
                1, theme.px(36 if injury_system(encounter.rules).size_names else 64)
            )
        if encounter.turn != before.turn and (actor := encounter.get(encounter.turn)):
            order = [who.id for who in encounter.combatants]
            self.scrollTo(self._model.index(order.index(actor.id), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._point()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setColumnWidth(0, max(theme.px(_COLUMNS["Combatant"]), self.width() // 5))
        # With large text on a small screen, the state matters more than these.
        for heading, least in (("Block", 720), ("Parry", 660)):
            self.setColumnHidden(list(_COLUMNS).index(heading), self.width() < theme.px(least))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Files are for the window.
        if event.mimeData().hasUrls():
            event.ignore()
        else:
            super().dragEnterEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.tone("muted"))
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, _HOW_TO_BEGIN
                )

    def _point(self) -> None:
        if len(chosen := self.selected()) == 1:
            self.pointed_at.emit(chosen[0].id)

    def _id_at(self, row: int) -> str | None:
        return next((who.id for who in self._model.encounter.combatants[row:]), None)


def _row(who: Combatant, encounter: Encounter, rolls_owed: int) -> Row:
    rules = encounter.rules
    tone = "muted" if status.why_out(who, rules) else "text"
    chips = overview.chips(who, rules)
    states = [chip.label for chip in chips]
    if rolls_owed:
        chips.insert(min(1, len(chips)), Grade(f"Owes {rolls_owed}"))
    penalty = status.penalty(who, rules)
    states += [f"{count(rolls_owed, 'roll')} owed"] if rolls_owed else []
    return (
        Cell(who.name, f"{who.name} ({who.side})", tone, bold=who.id == encounter.turn),
        Cell(*injury_system(rules).measure(who), tone),
        armor_cell(who, who.sheet.body.core, rules)._replace(tone=tone),
        _figure(status.defense(who, rules, Stat.DODGE), who),
        _figure(status.defense(who, rules, Stat.PARRY), who),
        _figure(status.defense(who, rules, Stat.BLOCK), who),
        _figure(status.move(who, rules), who),
        Cell(
            number(penalty.value) if penalty.value else "",
            "\n".join(penalty_reasons(penalty, who)),
            "alarm",
        ),
        Cell(tip="\n".join(states), chips=chips),
    )


def _figure(figure: ExplainedNumber, who: Combatant) -> Cell:
    tip = "\n".join(reasons(figure, who))
    if figure.value is None:
        return Cell("–", tip, "faint")
    return Cell(number(figure.value), tip, "alarm" if figure.is_lowered else "text")
