"""Rounded labels in the severity colors."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.rules.injury.harm import Grade
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import tooltip

_GAP = 4


def paint_chips(painter: QPainter, area: QRect, chips: Sequence[Grade]) -> None:
    """Paint as many as fit, and then a count of the rest."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(theme.font(12))
    metrics, left = painter.fontMetrics(), area.left()
    height = min(theme.px(19), area.height() - 1)
    for index, chip in enumerate(chips):
        rest = len(chips) - index - 1
        room = area.right() - left - (_width(metrics, f"+{rest}") + _GAP if rest else 0)
        overflows = index > 0 and _width(metrics, chip.label) > room
        label, level = Grade(f"+{rest + 1}") if overflows else chip
        width = _width(metrics, label) if overflows else min(_width(metrics, label), room)
        box = QRect(left, area.top() + (area.height() - height) // 2, width, height)
        fill, ink = theme.severity_colors(level)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(box, height / 2, height / 2)
        painter.setPen(ink)
        shown = metrics.elidedText(label, Qt.TextElideMode.ElideRight, width - theme.px(8))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shown)
        left += width + _GAP
        if overflows:
            break
    painter.restore()


def _width(metrics: QFontMetrics, label: str) -> int:
    return metrics.horizontalAdvance(label) + theme.px(13)


class ChipStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chips: Sequence[Grade] = ()

    def show_chips(self, chips: Sequence[Grade]) -> None:
        if chips != self.chips:
            self.chips = chips
            self.setToolTip(tooltip(*(chip.label for chip in chips)))
            self.setAccessibleName(", ".join(chip.label for chip in chips))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(theme.font(12))
        width = sum(_width(metrics, chip.label) + _GAP for chip in self.chips)
        return QSize(width, theme.px(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_chips(painter, self.rect(), self.chips)
