"""A small form that opens beside what it changes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pydantic import ValidationError
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.model.base import explain
from tracker.model.combatant import Combatant
from tracker.text import few_names
from tracker.ui.controller import Controller
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Item, Label, button, row
from tracker.ui.widgets.dialog import small_button
from tracker.ui.widgets.forms import Field, Form, contents_of


class Popup(Card):
    """Enter applies it, and so does a click outside after a change. Esc gives it up."""

    closed = Signal()

    def __init__(self, anchor: QWidget, title: str) -> None:
        super().__init__(name="popup")
        self.setParent(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(title)
        self._anchor, self._least_width = anchor, 0
        self._at_first: object = None
        self.title, self.problem = Label(title, bold=True, wrap=True), Label("", "alarm", wrap=True)
        self.form = Form(self)
        self.form.changed.connect(self.problem.clear)
        self.fill(self.title)

    def commit(self) -> None:
        raise NotImplementedError

    def work(self) -> object:
        return contents_of(self)

    def is_changed(self) -> bool:
        return self.work() != self._at_first

    def open(self, *items: Item, focus: QWidget, verb: str = "OK", width: int = 280) -> None:
        self.fill(*items, self.problem)
        if verb:
            self.fill(row(1, button("Cancel", self.close), button(verb, self.accept, primary=True)))
        self._at_first, self._least_width = self.work(), theme.px(width)
        self._place()
        self.show()
        focus.setFocus()
        if isinstance(focus, Field):
            focus.selectAll()

    def ready_answers(self, field: Field, *texts: str) -> Item:
        """Buttons that each fill the field and apply it."""

        def answer(text: str) -> None:
            field.setText(text)
            self.accept()

        return row(*(small_button(one, partial(answer, one)) for one in texts), 1, spacing=4)

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except (InputError, ValidationError) as error:
            self.problem.setText(
                explain(error) if isinstance(error, ValidationError) else str(error)
            )
            self._place()

    def accept(self) -> None:
        with self.showing_refusals():
            self.commit()
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accept()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_outside = not self.rect().contains(event.position().toPoint())
        if is_outside and self.is_changed():
            self.accept()
        else:
            super().mousePressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _place(self) -> None:
        """Under its anchor or else over it, and always on the screen."""
        anchor, screen = self._anchor, self._anchor.screen().availableGeometry()
        self.ensurePolished()
        width = min(max(self._least_width, self.minimumSizeHint().width()), screen.width())
        self.resize(width, min(self.heightForWidth(width), screen.height()))
        corner = anchor.mapToGlobal(QPoint())
        right = min(anchor.window().geometry().right(), screen.right())
        top = corner.y() + anchor.height() + 2
        if top + self.height() > screen.bottom():
            top = min(corner.y() - 2, screen.bottom()) - self.height()
        self.move(max(screen.left(), min(corner.x(), right - width)), max(screen.top(), top))


class PopupFor(Popup):
    """Names those whom it will change."""

    def __init__(
        self, anchor: QWidget, controller: Controller, whom: Sequence[Combatant], words: str
    ) -> None:
        super().__init__(anchor, f"{words} {few_names([who.name for who in whom])}")
        self.controller, self.ids = controller, tuple(who.id for who in whom)
