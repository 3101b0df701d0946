"""Rounded labels in the severity colors."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.rules.injury.harm import Grade
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import tooltip

_GAP = 4


def paint_chips(painter: QPainter, area: QRect, chips: Sequence[Grade], vital: int = 1) -> None:
    """Paint as many as fit, and then a count of the rest. The first `vital` always show."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(theme.font(12))
    metrics, left = painter.fontMetrics(), area.left()
    height = min(theme.px(19), area.height() - 1)
    for (label, level), width in fitted(metrics, area.width(), chips, max(1, vital)):
        box = QRect(left, area.top() + (area.height() - height) // 2, width, height)
        fill, ink = theme.severity_colors(level)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(box, height / 2, height / 2)
        painter.setPen(ink)
        shown = metrics.elidedText(label, Qt.TextElideMode.ElideRight, width - theme.px(4))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shown)
        left += width + _GAP
    painter.restore()


def fitted(
    metrics: QFontMetrics, room: int, chips: Sequence[Grade], vital: int
) -> list[tuple[Grade, int]]:
    """The chips to paint, each with its width."""
    for kept in range(len(chips), min(vital, len(chips)) - 1, -1):
        rest = [Grade(f"{len(chips) - kept} more")] if chips[kept:] else []
        shown = [(chip, _width(metrics, chip.label)) for chip in (*chips[:kept], *rest)]
        if sum(width + _GAP for _, width in shown) <= room + _GAP:
            return shown
    shown = [(chip, _width(metrics, chip.label)) for chip in (*chips[:vital], *chips[vital:][:1])]
    if chips[vital:]:
        shown[-1] = Grade("…"), _width(metrics, "…")
    share = min(1, (room - _GAP * (len(shown) - 1)) / sum(width for _, width in shown))
    return [(chip, int(width * share)) for chip, width in shown]


def _width(metrics: QFontMetrics, label: str) -> int:
    return metrics.horizontalAdvance(label) + theme.px(13)


class ChipStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chips: Sequence[Grade] = ()
        self._vital = 1

    def show_chips(self, chips: Sequence[Grade], vital: int = 1) -> None:
        if (chips, vital) != (self.chips, self._vital):
            self.chips, self._vital = chips, vital
            self.setToolTip(tooltip(*(chip.label for chip in chips)))
            self.setAccessibleName(", ".join(chip.label for chip in chips))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(theme.font(12))
        width = sum(_width(metrics, chip.label) + _GAP for chip in self.chips)
        return QSize(width, theme.px(22))

    def minimumSizeHint(self) -> QSize:
        """The first chip in full, and the mark that there are more."""
        metrics = QFontMetrics(theme.font(12))
        labels = [chip.label for chip in self.chips[:1]] + ["…" for _ in self.chips[1:2]]
        return QSize(sum(_width(metrics, label) + _GAP for label in labels), theme.px(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_chips(painter, self.rect(), self.chips, self._vital)
