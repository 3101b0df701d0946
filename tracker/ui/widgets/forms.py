"""Fields bound by name to a model, which marks a fault in the field where it was typed."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from tracker.entry.names import abbreviates, words_of
from tracker.errors import InputError
from tracker.model.base import cause_of, explain
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Item, Label, column, heading, literal, restyle, row, tooltip

_Model = TypeVar("_Model", bound=BaseModel)
_TYPING_PAUSE = 1.5
# With Ctrl, X11 has some of these edit text, as E for the end of the line.
_LEFT_TO_COMMANDS = {ord(letter) for letter in ascii_uppercase if letter not in "ZYACVX"}


class Field(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", width: int | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        if width:
            self.setFixedWidth(theme.px(width))

    def value(self) -> str | None:
        return self.text().strip() or None

    def set_value(self, value: object) -> None:
        self.setText(
            "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
        )
        self.setCursorPosition(0)

    def mark(self, invalid: bool) -> None:
        restyle(self, "invalid", invalid)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            # An empty field has no use for Ctrl+Z and its like, so the window's commands get them.
            is_unused = not self.text() and not event.matches(QKeySequence.StandardKey.Paste)
            if is_command and (is_unused or event.key() in _LEFT_TO_COMMANDS):
                event.ignore()
                return False
        return super().event(event)


class NumberField(Field):
    def value(self) -> str | None:
        text = (super().value() or "").replace("−", "-").replace("–", "-").replace("∞", "inf")
        # 1,000 is a thousand, and 5,25 is five and a quarter.
        is_thousands = all(len(group) == 3 for group in text.split(",")[1:])
        return text.replace(",", "" if is_thousands else ".").lower() or None


class Choice(QComboBox):
    def __init__(self, name: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        # Qt's default would let the wheel take the keyboard.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.setMaximumWidth(theme.px(300))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        # Kept on this side, since Qt would hand an enum back as a plain string.
        self._values: list[Any] = []
        self._typed, self._typed_at = "", 0.0
        self.set_options(options or {})

    def minimumSizeHint(self) -> QSize:
        """A long name in the list must not push a dialog off the screen."""
        usual = super().minimumSizeHint()
        return QSize(min(usual.width(), theme.px(130)), usual.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long choice off unmarked, and with it the number after a name."""
        look, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(look)
        room = self.style().subControlRect(box, look, QStyle.SubControl.SC_ComboBoxEditField, self)
        look.currentText = self.fontMetrics().elidedText(
            look.currentText, Qt.TextElideMode.ElideMiddle, room.width()
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, look)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, look)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt's own search ends at a space, and so could never find "Orc 8"."""
        now, letter = time.monotonic(), event.text()
        earlier = self._typed if now - self._typed_at < _TYPING_PAUSE else ""
        is_text = letter.isprintable() and bool((earlier + letter).strip()) and bool(letter)
        self._typed, self._typed_at = earlier + letter if is_text else "", now
        if not (is_text and earlier) or self._typed == letter * len(self._typed):
            super().keyPressEvent(event)
            return
        typed, labels = (
            words_of(self._typed),
            [words_of(self.itemText(n)) for n in range(self.count())],
        )
        matches = [n for n, label in enumerate(labels) if abbreviates(typed, label)]
        if matches:
            self.setCurrentIndex(min(matches, key=lambda n: labels[n][: len(typed)] != typed))
            self.activated.emit(self.currentIndex())

    def showPopup(self) -> None:
        """The list is as wide as its longest choice, however narrow the box has had to be."""
        widest = self.view().sizeHintForColumn(0) + theme.px(24)
        self.view().setMinimumWidth(min(widest, self.screen().availableGeometry().width()))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and never changes what it passes over."""
        event.ignore()

    def set_options(self, options: Mapping[Any, str]) -> None:
        chosen = self.value()
        with QSignalBlocker(self):
            self.clear()
            self._values = list(options)
            self.addItems(list(options.values()))
            self.set_value(chosen)

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class Tick(QCheckBox):
    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__(literal(name))
        self.setAccessibleName(name)
        self.setToolTip(tooltip(tip))

    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: object) -> None:
        self.setChecked(bool(value))


class NameTick(Tick):
    """For a grid of names, where a long one loses its middle and not its number."""

    def __init__(self, name: str, width: int = 150) -> None:
        super().__init__(name, tip=name)
        shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, theme.px(width))
        self.setText(literal(shown))


Input = Field | Choice | Tick
_Input = TypeVar("_Input", bound=Input)


class Form(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._inputs: dict[str, Input] = {}

    def __getitem__(self, name: str) -> Input:
        return self._inputs[name]

    def field(self, name: str) -> Field:
        widget = self._inputs[name]
        assert isinstance(widget, Field)
        return widget

    def take_keyboard(self) -> None:
        next(iter(self._inputs.values())).setFocus()

    def has_text(self) -> bool:
        return any(isinstance(one, Field) and one.value() for one in self._inputs.values())

    def add(self, name: str, widget: _Input) -> _Input:
        self._inputs[name] = widget
        if isinstance(widget, Field):
            widget.textChanged.connect(self.changed)
        elif isinstance(widget, Choice):
            widget.currentIndexChanged.connect(self.changed)
        else:
            widget.checkStateChanged.connect(self.changed)
        return widget

    def number(self, name: str, label: str, placeholder: str = "", width: int = 64) -> Field:
        return self.add(name, NumberField(label, placeholder, width))

    def load(self, values: Iterable[tuple[str, object]]) -> None:
        """Fill the fields that have these names, without announcing each one."""
        with QSignalBlocker(self):
            for name, value in values:
                if name in self._inputs:
                    self._inputs[name].set_value(value)

    def values(self) -> dict[str, Any]:
        """An empty field is left out, and so takes the model's default."""
        found = {name: widget.value() for name, widget in self._inputs.items()}
        return {name: value for name, value in found.items() if value is not None}

    def edit(self, original: _Model, **others: object) -> _Model:
        """The original, but for what the form has a field for, and `others`."""
        untouched = {name: value for name, value in original if name not in self._inputs}
        return self.build(type(original), **(untouched | others))

    def build(self, model: type[_Model], **others: object) -> _Model:
        """Make a model from the fields that it has, and from `others`."""
        values = {
            name: value for name, value in self.values().items() if name in model.model_fields
        }
        try:
            built = model(**(values | others))
        except ValidationError as error:
            name = str(next(iter(error.errors()[0]["loc"]), ""))
            self.mark(name)
            if name in self._inputs:
                label = self._inputs[name].accessibleName()
                raise InputError(f"{label}: {cause_of(error)}") from None
            raise InputError(cause_of(error) if name == "traits" else explain(error)) from None
        self.mark(None)
        return built

    def mark(self, faulty: str | None) -> None:
        for name, widget in self._inputs.items():
            if isinstance(widget, Field):
                widget.mark(name == faulty)


def contents_of(widget: QWidget) -> list[object]:
    """What every control in it holds, whether or not that is valid."""
    return [one.value() for one in widget.findChildren(QWidget) if isinstance(one, Input)]


@contextmanager
def blaming(field: Field) -> Iterator[None]:
    """Mark a field if the block refuses what was typed there."""
    try:
        yield
    except InputError:
        field.mark(True)
        raise
    field.mark(False)


def whole_number(field: Field) -> int | None:
    with blaming(field):
        text = field.value()
        if text is not None and not (text.lstrip("+-").isdecimal() and text[1:2] not in ("+", "-")):
            raise InputError(f"{field.accessibleName()}: should be a whole number, not “{text}”")
        if len(text or "") > 15:
            raise InputError(f"{field.accessibleName()}: that number is too large")
    return None if text is None else int(text)


def captioned(*inputs: Input, columns: int = 1) -> QGridLayout:
    """Lay fields out beside their names. A tick carries its own."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(theme.px(8))
    grid.setVerticalSpacing(5)
    for index, widget in enumerate(inputs):
        line, place = divmod(index, columns)
        if isinstance(widget, Tick):
            grid.addWidget(widget, line, 2 * place, 1, 2)
        else:
            caption = Label(widget.accessibleName())
            # Nearer to its own field than to the one before.
            caption.setIndent(theme.px(10) if place else 0)
            grid.addWidget(caption, line, 2 * place)
            grid.addWidget(widget, line, 2 * place + 1)
    grid.setColumnStretch(2 * columns, 1)
    return grid


def tick_grid(ticks: Sequence[Tick], columns: int) -> QGridLayout:
    """In columns of one width, kept to the top."""
    grid = QGridLayout()
    grid.setVerticalSpacing(5)
    for index, tick in enumerate(ticks):
        grid.addWidget(tick, *divmod(index, columns))
    for place in range(columns):
        grid.setColumnStretch(place, 1)
    grid.setRowStretch(grid.rowCount(), 1)
    return grid


def group(title: str, *items: Item, spacing: int = 4) -> QBoxLayout:
    """Controls under their heading, kept to the top."""
    return column(heading(title), *items, 1, spacing=spacing)


def column_headings(widths: Mapping[str, int], spacing: int = 6) -> QBoxLayout:
    """For lines of fields, each with its field's width, or with 0 if that stretches."""
    labels = [Label(text, "muted", size=11, bold=True) for text in widths]
    for label, width in zip(labels, widths.values(), strict=True):
        if width:
            label.setFixedWidth(theme.px(width))
    return row(*labels, spacing=spacing)
