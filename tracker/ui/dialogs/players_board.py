"""The players' view laid out to fill a screen of any size.

Every length is a multiple of the text's size, which is the largest at which all of it fits.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from tracker.describe.players_view import Hero, PlayersView, heading_of
from tracker.rules.injury.harm import Grade
from tracker.ui.widgets import theme
from tracker.ui.widgets.body_figure import Picture

_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
_LEAST_SIZE = 6
_BOUNDLESS = QRectF(0, 0, 10**6, 10**6)


class Words(NamedTuple):
    text: str
    font: QFont
    ink: QColor
    fill: QColor | None = None

    @property
    def padding(self) -> float:
        return self.font.pixelSize() * 0.45 if self.fill else 0


Placed = tuple[QRectF, Words]


class Board:
    def __init__(self, view: PlayersView, screen: QRectF) -> None:
        unit = self._unit = min(screen.width() / 64, screen.height() / 36)
        room = screen.adjusted(0.7 * unit, 0.5 * unit, -0.7 * unit, -0.7 * unit)
        self.cards: list[tuple[QRectF, Hero]] = []
        self._figures: list[tuple[QRectF, Hero]] = []
        # The heading keeps its height, so that the cards stay put from turn to turn.
        top = QRectF(room.left(), room.top(), room.width(), 3.2 * unit)
        self.words = _largest(lambda size: _heading(view, top, size), 2.2 * unit, top)
        room.setTop(top.bottom() + 0.3 * unit)
        if view.others:
            strip = QRectF(room)
            strip.setHeight(room.height() * (0.15 if view.party else 1))
            most = unit * (1 if view.party else 2)
            others = _largest(lambda size: _others(view, strip, size), most, strip)
            drop = room.bottom() - _bottom(others) if view.party else 0
            self.words += [(box.translated(0, drop), words) for box, words in others]
            room.setBottom(room.top() + drop - 0.6 * unit)
        cards = _grid(len(view.party), room, 0.6 * unit)
        for card, hero in zip(cards, view.party, strict=True):
            self._add_card(hero, card)

    def _add_card(self, hero: Hero, card: QRectF) -> None:
        margin = 0.6 * self._unit
        inside = card.adjusted(margin, margin, -margin, -margin)
        figure = QRectF(inside)
        share = 0.4 if inside.height() > inside.width() * 1.2 else 0.3
        figure.setWidth(min(share * inside.width(), 0.5 * inside.height()))
        beside = inside.adjusted(figure.width() + margin, 0, 0, 0)
        # On a narrow card, the name and the scores go above the figure.
        is_narrow = inside.width() < 1.7 * inside.height()
        head = QRectF(inside if is_narrow else beside)
        head.setHeight(0.4 * inside.height())
        most = min(head.width() / 17, head.height() / 4.6, 2 * self._unit)
        scores = _largest(lambda size: _name_and_scores(hero, head, size), most, head)
        beside.setTop(_bottom(scores) + margin / 2)
        if is_narrow:
            figure.setTop(beside.top())
        if is_narrow and hero.rolls:
            # They take the whole width, at the foot of the card.
            foot = QRectF(inside.left(), 0, inside.width(), 0.5 * beside.height())
            rolls = _largest(lambda size: _rolls(hero, foot, 0, size), most, foot)
            top = inside.bottom() - _bottom(rolls)
            self.words += [(box.translated(0, top), words) for box, words in rolls]
            for area in (figure, beside):
                area.setBottom(top - margin / 2)
        self.cards.append((card, hero))
        self._figures.append((figure, hero))
        details = partial(_chips if is_narrow else _chips_and_rolls, hero, beside)
        # Somewhat smaller type reads better than a chip on two lines.
        widest = max(box.width() for box, _ in _chips(hero, _BOUNDLESS, most))
        most *= max(0.75, min(1, 0.96 * beside.width() / widest))
        self.words += scores + _largest(details, most, beside)

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(theme.tone("card"))
        for card, hero in self.cards:
            tone, width = ("accent", 0.25) if hero.is_acting else ("line", 0.05)
            painter.setPen(QPen(theme.tone(tone), width * self._unit))
            painter.drawRoundedRect(card, self._unit / 2, self._unit / 2)
        for area, hero in self._figures:
            # From across a room, the usual gray is too pale.
            fills = {
                place: theme.tone("faint") if level is None else theme.severity_colors(level)[0]
                for place, level in hero.levels.items()
            }
            Picture(hero.body, area).paint(painter, fills)
        for box, words in self.words:
            if words.fill:
                # The edge shows the black of the dead in the dark theme.
                painter.setPen(theme.tone("line"))
                painter.setBrush(words.fill)
                painter.drawRoundedRect(box, words.padding, words.padding)
            painter.setFont(words.font)
            painter.setPen(words.ink)
            painter.drawText(
                box.adjusted(words.padding, 0, -words.padding, 0), _WRAPPED, words.text
            )


def _heading(view: PlayersView, area: QRectF, size: float) -> list[Placed]:
    round_, acting, following = heading_of(view)
    words = (
        _words(round_, size),
        _words(acting, size, "on_accent", "accent", bold=True),
        _words(following, size, "muted"),
    )
    return _flow([one for one in words if one.text], area, area.top(), size)


def _others(view: PlayersView, area: QRectF, size: float) -> list[Placed]:
    chips = [
        _chip(Grade(f"{name}: {state.label}", state.level), size) for name, state in view.others
    ]
    return _flow(chips, area, area.top(), 0.35 * size)


def _name_and_scores(hero: Hero, area: QRectF, size: float) -> list[Placed]:
    name = _words(hero.name, 1.45 * size, "accent" if hero.is_acting else "text", bold=True)
    placed = _flow([name], area, area.top(), 0)
    top, width = _bottom(placed), min(area.width() / len(hero.scores), 5 * size)
    for index, score in enumerate(hero.scores):
        column = QRectF(area.left() + index * width, top, width, 0)
        label = _flow([_words(score.name, 0.7 * size, "muted")], column, top, 0)
        value = _words(score.value, 1.4 * size, "alarm" if score.is_lowered else "text", bold=True)
        placed += label + _flow([value], column, _bottom(label), 0)
    return placed


def _chips(hero: Hero, area: QRectF, size: float) -> list[Placed]:
    grades = (*hero.wounds, *hero.state) or (Grade("Unhurt"),)
    return _flow([_chip(grade, size) for grade in grades], area, area.top(), 0.25 * size)


def _rolls(hero: Hero, area: QRectF, top: float, size: float) -> list[Placed]:
    owed = [_words(roll, size, fill="selected") for roll in hero.rolls]
    return _flow([_words("To roll", size, "accent", bold=True), *owed], area, top, 0.25 * size)


def _chips_and_rolls(hero: Hero, area: QRectF, size: float) -> list[Placed]:
    chips = _chips(hero, area, size)
    return chips + _rolls(hero, area, _bottom(chips) + 0.5 * size, size) if hero.rolls else chips


def _grid(count: int, area: QRectF, gap: float) -> Iterator[QRectF]:
    rows = math.ceil(math.sqrt(count / 3))
    for index in range(count):
        columns = math.ceil(count / rows)
        width, height = (area.width() + gap) / columns, (area.height() + gap) / rows
        row, column = divmod(index, columns)
        left, top = area.left() + column * width, area.top() + row * height
        yield QRectF(left, top, width - gap, height - gap)


def _largest(lay_out: Callable[[float], list[Placed]], size: float, area: QRectF) -> list[Placed]:
    while True:
        placed = lay_out(size)
        if size <= _LEAST_SIZE or all(
            area.adjusted(-1, -1, 1, 1).contains(box) for box, _ in placed
        ):
            return placed
        size *= 0.93


def _flow(all_words: Sequence[Words], area: QRectF, top: float, gap: float) -> list[Placed]:
    """Side by side, and on to a new line when one is full."""
    placed: list[Placed] = []
    left = area.left()
    for words in all_words:
        room = QRectF(0, 0, area.width() - 2 * words.padding - 1, 0)
        text = QFontMetricsF(words.font).boundingRect(room, _WRAPPED, words.text)
        width, height = text.width() + 2 * words.padding + 1, text.height() + words.padding / 2
        if placed and left + width > area.right():
            left, top = area.left(), _bottom(placed) + gap
        # Words without a fill line up with those that have one.
        if len(all_words) > 1 and not words.fill:
            height += words.font.pixelSize() * 0.225
        placed.append((QRectF(left, top, width, height), words))
        left += width + gap
    return placed


def _bottom(placed: Sequence[Placed]) -> float:
    return max(box.bottom() for box, _ in placed)


def _words(text: str, size: float, tone: str = "text", fill: str = "", bold: bool = False) -> Words:
    font = QFont(theme.font(bold=bold))
    font.setPixelSize(max(1, round(size)))
    return Words(text, font, theme.tone(tone), theme.tone(fill) if fill else None)


def _chip(grade: Grade, size: float) -> Words:
    fill, ink = theme.severity_colors(grade.level)
    return _words(grade.label, size)._replace(ink=ink, fill=fill)
