"""A creature drawn as its hit locations, which can be clicked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from tracker.model.body import BodyPlan, Location, Role
from tracker.storage import bundled
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import tooltip

Shape = tuple[Location, QPainterPath]
_TILE = 20


class BodyFigure(QWidget):
    picked = Signal(str)

    def __init__(self, width: int = 120) -> None:
        super().__init__()
        self._width = theme.px(width)
        self._shapes: Sequence[Shape] = ()
        self._fills: Mapping[str, QColor] = {}
        self.setAccessibleName("Figure")
        self.setMouseTracking(True)
        self.setFixedWidth(self._width)

    def show_body(self, body: BodyPlan, fills: Mapping[str, QColor]) -> None:
        """A location without a fill is drawn as missing."""
        self._shapes, self._fills = shapes_of(body), fills
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._width, 2 * self._width)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._transform())
            for location, path in self._shapes:
                fill = self._fills.get(location.id)
                painter.setBrush(fill or Qt.BrushStyle.NoBrush)
                solid = QPen(theme.tone("card"), 1.2)
                painter.setPen(
                    solid if fill else QPen(theme.tone("faint"), 0.6, Qt.PenStyle.DashLine)
                )
                painter.drawPath(path)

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
        point = self._transform().inverted()[0].map(position)
        under = (location for location, path in reversed(self._shapes) if path.contains(point))
        return next((location for location in under if location.id in self._fills), None)

    def _transform(self) -> QTransform:
        bounds = _bounds(self._shapes).adjusted(-1, -1, 1, 1)
        scale = min(self.width() / max(bounds.width(), 100), self.height() / bounds.height())
        left = (self.width() - scale * bounds.width()) / 2 - scale * bounds.left()
        return QTransform(scale, 0, 0, scale, left, -scale * bounds.top())


@lru_cache(maxsize=64)
def shapes_of(body: BodyPlan) -> Sequence[Shape]:
    """Share the figure's shapes among the locations by role and side. The rest become tiles."""
    used: Counter[str] = Counter()
    shapes = []
    for drawing in bundled.figure(body.figure):
        fitting = [
            location
            for location in body.locations
            if _drawn_as(location) == drawing["role"]
            and (location.side is None or drawing.get("side") in (None, location.side))
        ]
        if fitting:
            location = min(fitting, key=lambda one: used[one.id])
            used[location.id] += 1
            shapes.append((location, _path(drawing)))
    bounds = _bounds(shapes)
    per_line = max(4, int(bounds.width()) // _TILE)
    for index, location in enumerate(one for one in body.locations if not used[one.id]):
        line, place = divmod(index, per_line)
        tile = QPainterPath()
        corner = bounds.bottomLeft() + QPointF(place * _TILE, line * _TILE + 5)
        tile.addRoundedRect(corner.x(), corner.y(), _TILE - 2, _TILE - 2, 4, 4)
        shapes.append((location, tile))
    return shapes


def _drawn_as(location: Location) -> Role:
    is_a_tail = location.role is Role.LIMB and "tail" in location.name.lower()
    return Role.TAIL if is_a_tail else location.role


def _path(drawing: Mapping[str, Any]) -> QPainterPath:
    """A thick line, or an outline that is filled, with round corners either way."""
    numbers = drawing.get("line") or drawing["outline"]
    path = QPainterPath()
    path.addPolygon(QPolygonF(list(map(QPointF, numbers[::2], numbers[1::2]))))
    stroker = QPainterPathStroker()
    stroker.setWidth(drawing["width"])
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    stroker.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if "outline" in drawing:
        path.closeSubpath()
    # Merging flattens curves, so do it at a size where the facets cannot be seen.
    large = QTransform.fromScale(10, 10)
    stroke = large.map(stroker.createStroke(path))
    merged = stroke.united(large.map(path)) if "outline" in drawing else stroke.simplified()
    return large.inverted()[0].map(merged)


def _bounds(shapes: Sequence[Shape]) -> QRectF:
    bounds = QRectF()
    for _, path in shapes:
        bounds = bounds.united(path.boundingRect())
    return bounds
