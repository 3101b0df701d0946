"""Small widgets, all of which show what they are given as plain text."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tracker.ui.widgets import theme

# In a row or column, a number is a stretch.
Item = QWidget | QLayout | int


def tooltip(*lines: str) -> str:
    """Qt guesses whether a tooltip is HTML, so always send it HTML, escaped."""
    text = "\n".join(line for line in lines if line)
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For a button or a menu, where a lone & would mark a key."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: object) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Label(QLabel):
    def __init__(
        self, text: str = "", tone: str = "", size: int = 13, bold: bool = False, wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("tone", tone)
        # Left alone, it follows a change of text size.
        if bold or size != 13:
            self.setFont(theme.font(size, bold))
        self.setWordWrap(wrap)


class ElidedLabel(Label):
    """Takes the room there is, and keeps the whole text for its tooltip."""

    elide = Qt.TextElideMode.ElideRight

    def set_text(self, text: str) -> None:
        self.setText(text)
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(30), super().minimumSizeHint().height())

    def shown_text(self) -> str:
        return self.fontMetrics().elidedText(self.text(), self.elide, self.contentsRect().width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), self.shown_text())


class NameLabel(ElidedLabel):
    """Keeps the end of a long name, where the number of "Orc 12" is."""

    elide = Qt.TextElideMode.ElideMiddle


def heading(text: str, tone: str = "muted") -> Label:
    return Label(text, tone, bold=True)


class _Button(QPushButton):
    def __init__(self, text: str, on_click: Callable[[], object], primary: bool) -> None:
        super().__init__(text)
        self.setProperty("primary", primary)
        self.setAutoDefault(False)
        self.clicked.connect(lambda: on_click())

    def event(self, event: QEvent) -> bool:
        # Qt would animate the click first, and a fast typist's next keys would overtake it.
        if event.type() == QEvent.Type.Shortcut:
            self.click()
            return True
        return super().event(event)


def button(text: str, on_click: Callable[[], object], primary: bool = False) -> QPushButton:
    return _Button(text, on_click, primary)


def row(*items: Item, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: Item, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing)


def holder(layout: QLayout, margin: int = 0) -> QWidget:
    widget = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout, margin: int = 0) -> QScrollArea:
    content = holder(layout, margin)
    content.setObjectName("scrolled")
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class Card(QFrame):
    def __init__(self, *items: Item, name: str = "card") -> None:
        super().__init__()
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.body = column()
        self.body.setContentsMargins(10, 8, 10, 8)
        self.setLayout(self.body)
        self.fill(*items)

    def fill(self, *items: Item) -> None:
        _filled(self.body, items, self.body.spacing())


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    for item in items:
        if isinstance(item, int):
            layout.addStretch(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
