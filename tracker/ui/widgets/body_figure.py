"""A creature drawn as its hit locations, which can be clicked."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from tracker.describe.verdict import grade_at
from tracker.model.body import BodyPlan, Location, Role
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules.anatomy import present_locations
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import tooltip
from tracker.ui.widgets.figure_shapes import Shape, shapes_of

# In the drawings' units. A severed hand is not blown up to the size of a whole body.
_LEAST_SIZE = 130
# In a panel taller than this, the figure asks for more width too.
_USUAL_HEIGHT = 400


class Picture:
    """A body fitted to an area, with a tile beneath for each location that has no shape."""

    def __init__(self, body: BodyPlan, area: QRectF) -> None:
        shapes = shapes_of(body)
        drawn = {shape.location.id for shape in shapes}
        rest = [location for location in body.locations if location.id not in drawn]
        most = area.height() / 2 if shapes else area.height()
        height = max(theme.px(18), min(area.width(), area.height()) / 9)
        columns = max(1, min(math.ceil(len(rest) * height / max(most, 1)), math.isqrt(len(rest))))
        rows = math.ceil(len(rest) / columns)
        width, height = area.width() / columns, min(height, most / max(rows, 1))
        self._gap = 1.0
        self.shapes = self._fitted(shapes, area.adjusted(0, 0, 0, -rows * height))
        top = _bounds(self.shapes).bottom() + 1 if shapes else area.top()
        self.tiles = {
            location: QRectF(
                area.left() + at % columns * width, top + at // columns * height, width, height
            )
            for at, location in enumerate(rest)
        }
        for location, box in self.tiles.items():
            tile = QPainterPath()
            tile.addRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), height / 4, height / 4)
            self.shapes.append(Shape(location, tile, QPainterPath()))

    def _fitted(self, shapes: Sequence[Shape], area: QRectF) -> list[Shape]:
        bounds = _bounds(shapes).adjusted(-3, -3, 3, 3)
        scale = min(
            area.width() / max(bounds.width(), _LEAST_SIZE),
            area.height() / max(bounds.height(), _LEAST_SIZE),
        )
        self._gap = max(0.8, 1.4 * scale)
        left = area.center().x() - scale * bounds.center().x()
        fit = QTransform(scale, 0, 0, scale, left, area.top() - scale * bounds.top())
        return [Shape(place, fit.map(outline), fit.map(lines)) for place, outline, lines in shapes]

    def paint(self, painter: QPainter, fills: Mapping[str, QColor]) -> None:
        """A location without a fill is drawn as missing."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        line, edge = QPen(theme.tone("card"), self._gap), QPen(theme.tone("card"), 2 * self._gap)
        edge.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        dashes = QPen(theme.tone("faint"), self._gap * 0.7, Qt.PenStyle.DashLine)
        for location, outline, lines in self.shapes:
            if fill := fills.get(location.id):
                # The fill covers the inner half of the edge, so that small shapes keep their size.
                painter.strokePath(outline, edge)
                painter.fillPath(outline, fill)
                painter.strokePath(lines, line)
            else:
                painter.strokePath(outline, dashes)
        for location, box in self.tiles.items():
            _label(painter, location.name, box, fills.get(location.id))


class BodyFigure(QWidget):
    picked = Signal(str)

    def __init__(self, width: int = 120) -> None:
        super().__init__()
        self._width = theme.px(width)
        self._body: BodyPlan | None = None
        self._picture: Picture | None = None
        self._fills: Mapping[str, QColor] = {}
        self.setAccessibleName("Figure")
        self.setMouseTracking(True)
        self.setMinimumSize(self._width, theme.px(60))

    def show_body(self, body: BodyPlan, fills: Mapping[str, QColor]) -> None:
        """A location without a fill is drawn as missing."""
        if body != self._body:
            self._body, self._picture = body, Picture(body, QRectF(self.rect()))
        elif fills == self._fills:
            return
        self._fills = fills
        self.update()

    def sizeHint(self) -> QSize:
        growth = max(1, self.height() / theme.px(_USUAL_HEIGHT)) if self.isVisible() else 1
        return QSize(round(self._width * growth), 2 * self._width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._body:
            self._picture = Picture(self._body, QRectF(self.rect()))
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture:
            with QPainter(self) as painter:
                self._picture.paint(painter, self._fills)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        location = self.location_at(event.position())
        self.setToolTip(tooltip(location.name) if location else "")
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if location else Qt.CursorShape.ArrowCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if location := self.location_at(event.position()):
            self.picked.emit(location.id)

    def location_at(self, position: QPointF) -> Location | None:
        for location, outline, _ in reversed(self._picture.shapes if self._picture else ()):
            # An eye is only a few pixels high, so its corners count too.
            area = outline.boundingRect() if location.role is Role.EYE else outline
            if location.id in self._fills and area.contains(position):
                return location
        return None


def _label(painter: QPainter, name: str, box: QRectF, fill: QColor | None) -> None:
    font = painter.font()
    font.setBold(False)
    font.setPixelSize(max(1, round(box.height() * 0.62)))
    painter.setFont(font)
    if fill is None:
        painter.setPen(theme.tone("faint"))
    else:
        painter.setPen(QColor(theme.LIGHT.text if fill.lightness() > 128 else theme.DARK.text))
    # The end of a name, as in "Tentacle 3", is what tells it from its neighbors.
    shown = painter.fontMetrics().elidedText(
        name, Qt.TextElideMode.ElideMiddle, int(box.width()) - 4
    )
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shown)


def _bounds(shapes: Sequence[Shape]) -> QRectF:
    return reduce(QRectF.united, (shape.outline.boundingRect() for shape in shapes), QRectF())


def wound_fills(who: Combatant, rules: Switches) -> dict[str, QColor]:
    grades = {location.id: grade_at(who, location, rules) for location in present_locations(who)}
    return {
        place: theme.severity_colors(grade.level if grade else None)[0]
        for place, grade in grades.items()
    }
