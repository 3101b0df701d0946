"""The turn card's list of attacks, whose odds follow after it is painted."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent

from tracker.describe.attack_lines import AttackLine, odds_in_full, odds_in_short
from tracker.errors import InputError
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules.attack_odds import AttackOdds, attack_odds_in_steps
from tracker.rules.attack_plan import Plan
from tracker.ui.widgets import theme
from tracker.ui.widgets.cells import STRETCH, Cell, CellDelegate, CellTable, Index, Row

_ODDS = "Hits · lands · major wound"
_REACH = "Reach/range"
_COLUMNS = {
    "Attack": 90,
    "Skill": 36,
    "Why": STRETCH,
    "Damage": 92,
    _REACH: 86,
    "Shots": 48,
    _ODDS: 196,
}
_ROW_HEIGHT = 22
_BAR_WIDTH = 56
_LEAST_WHY = 90
_MOST_KEPT = 64
# Keys that come in a run, as when turns are passed, go before any odds.
_PAUSE_MILLISECONDS = 40
_SLICE_SECONDS = 0.008


class _Question(NamedTuple):
    plan: Plan
    attacker: Combatant
    target: Combatant
    rules: Switches


class _NameDelegate(CellDelegate):
    # The end of a name is what tells the swing from the thrust.
    elide = Qt.TextElideMode.ElideMiddle


class _BarDelegate(CellDelegate):
    def __init__(self, table: "AttackTable") -> None:
        super().__init__(table, table.cells)
        self._table = table

    def decorate(self, painter: QPainter, area: QRect, index: Index) -> QRect:
        odds = self._table.odds_at(index.row())
        if not isinstance(odds, AttackOdds):
            return area
        width, height = theme.px(_BAR_WIDTH), theme.px(8)
        pale = QColor(theme.tone("accent"))
        pale.setAlpha(90)
        fills = theme.tone("line"), pale, theme.tone("accent"), theme.severity_colors(-1)[0]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for chance, fill in zip((1, *map(float, odds)), fills, strict=True):
            painter.setBrush(fill)
            top = area.center().y() - height // 2 + 1
            painter.drawRoundedRect(area.left(), top, round(chance * width), height, 3, 3)
        return area.adjusted(width + theme.px(6), 0, 0, 0)


class AttackTable(CellTable):
    # For the picked attack, since the click has picked its row.
    ready_clicked = Signal()

    def __init__(self) -> None:
        super().__init__("Attacks", _COLUMNS, _ROW_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegateForColumn(len(_COLUMNS) - 1, _BarDelegate(self))
        self.setItemDelegateForColumn(0, _NameDelegate(self, self.cells))
        self._lines: Sequence[AttackLine] = ()
        self._questions: list[_Question | None] = []
        self._picked: int | None = None
        # A string says why there are no odds. Models hold mappings, and so cannot be keys.
        self._known: deque[tuple[_Question, AttackOdds | str]] = deque(maxlen=_MOST_KEPT)
        self._in_hand: tuple[_Question, Iterator[AttackOdds | None]] | None = None
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._work)
        self.clicked.connect(self._cell_clicked)

    def sizeHint(self) -> QSize:
        return self._size_for(3)

    def minimumSizeHint(self) -> QSize:
        return self._size_for(2)

    def show_lines(
        self,
        lines: Sequence[AttackLine],
        picked: int | None,
        who: Combatant | None,
        target: Combatant | None,
        rules: Switches,
    ) -> None:
        self._later.stop()
        self._lines, self._picked = lines, picked
        self._questions = [
            _Question(line.plan, who, target, rules) if line.plan and who and target else None
            for line in lines
        ]
        self._show()
        if picked is not None and self.selected_rows() != [picked]:
            self.selectRow(picked)

    def odds_at(self, row: int) -> AttackOdds | str | None:
        return next((odds for asked, odds in self._known if asked == self._questions[row]), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._later.isActive() and self._next_row() is not None:
            self._later.start(_PAUSE_MILLISECONDS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _cell_clicked(self, index: Index) -> None:
        if index.column() == list(_COLUMNS).index(_ODDS) and self._lines[index.row()].needs_ready:
            self.ready_clicked.emit()

    def _size_for(self, rows: int) -> QSize:
        heading = self.horizontalHeader().sizeHint().height()
        return QSize(theme.px(200), heading + rows * theme.px(_ROW_HEIGHT))

    def _fit_columns(self) -> None:
        names, bold = list(_COLUMNS), theme.font(bold=True)
        widest = max((theme.text_width(line.name, bold) for line in self._lines), default=0)
        wanted = min(widest + theme.px(14), self.width() // 3)
        self.setColumnWidth(0, max(theme.px(_COLUMNS["Attack"]), wanted))
        always = self.columnWidth(0) + sum(
            theme.px(_COLUMNS[name]) for name in ("Skill", "Damage", _ODDS)
        )
        spare = self.viewport().width() - always
        # With large text on a small screen, the damage and the odds matter more than these.
        has_why = spare >= theme.px(_LEAST_WHY)
        self.setColumnHidden(names.index("Why"), not has_why)
        spare -= theme.px(_LEAST_WHY)
        has_shots = any(line.shots for line in self._lines)
        for name in ("Shots", _REACH):
            column = names.index(name)
            width = self.width_wanted(column, _COLUMNS[name])
            is_wanted = has_shots or name != "Shots"
            spare -= width if is_wanted else 0
            self.setColumnHidden(column, not is_wanted or spare < 0)
            self.setColumnWidth(column, width)
        self._share_with_damage(names.index("Why"), names.index("Damage"))

    def _share_with_damage(self, why: int, damage: int) -> None:
        """Damage takes what Why leaves, and half of their room if both need more."""

        def widest(texts: Iterator[str]) -> int:
            widths = (theme.text_width(text, theme.font()) for text in texts)
            return max(widths, default=0) + theme.px(14)

        others = (self.columnWidth(n) for n in range(len(_COLUMNS)) if n not in (why, damage))
        room = self.viewport().width() - sum(others)
        for_why = 0 if self.isColumnHidden(why) else widest(line.why for line in self._lines)
        wanted = min(widest(line.damage for line in self._lines), max(room - for_why, room // 2))
        wanted = wanted if for_why else room
        self.setColumnWidth(damage, max(theme.px(_COLUMNS["Damage"]), wanted))

    def _next_row(self) -> int | None:
        """The picked attack first, and then those in sight."""
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        rows = list(range(max(first, 0), len(self._lines) if last < 0 else last + 1))
        if self._picked is not None:
            rows.insert(0, self._picked)
        wanted = (n for n in rows[:_MOST_KEPT] if self._questions[n] and self.odds_at(n) is None)
        return next(wanted, None)

    def _work(self) -> None:
        """One slice of one attack. A random location or many dice take too long to do at once."""
        row = self._next_row()
        if row is None or not (question := self._questions[row]):
            return
        if not self._in_hand or self._in_hand[0] != question:
            self._in_hand = question, attack_odds_in_steps(*question)
        until = time.monotonic() + _SLICE_SECONDS
        try:
            while (odds := next(self._in_hand[1])) is None:
                if time.monotonic() > until:
                    self._later.start(0)
                    return
            self._known.appendleft((question, odds))
        except InputError as error:
            self._known.appendleft((question, str(error)))
        self._in_hand = None
        self._show()

    def _show(self) -> None:
        self.show_rows([self._row(index, line) for index, line in enumerate(self._lines)])
        self._fit_columns()
        if self._next_row() is not None:
            # The paint asks for the next odds, even where no cell has changed.
            self.viewport().update()

    def _row(self, index: int, line: AttackLine) -> Row:
        tone = "text" if line.is_usable else "muted"
        odds = self.odds_at(index)
        if line.needs_ready:
            chances = Cell("Ready it", "A click readies this weapon", "accent", bold=True)
        elif isinstance(odds, AttackOdds):
            chances = Cell(odds_in_short(odds), odds_in_full(odds, line.left_out))
        elif odds:
            chances = Cell("–", odds, "muted")
        elif line.plan:
            chances = Cell("…", "The odds are being worked out", "faint")
        elif line.needs_range:
            chances = Cell("needs the range", line.refusal, "muted")
        else:
            chances = Cell(line.refusal if line.is_usable else "", tone="muted")
        return (
            Cell(line.name, tone=tone, bold=index == self._picked),
            Cell(line.skill, line.working, "alarm" if line.is_lowered else tone, bold=True),
            Cell(line.why, line.working, "muted" if line.is_usable else "alarm"),
            Cell(line.damage, tone=tone),
            Cell(line.reach, line.reach and f"Reach or range in yards: {line.reach}", tone),
            Cell(line.shots, line.shots and f"Shots left: {line.shots}", tone),
            chances,
        )
