"""The base of every dialog that takes input."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QTabBar, QTabWidget, QWidget

from tracker.errors import InputError
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Item, Label, button, column, holder, row
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.keys import native

_TITLE_BAR = 40


def headline(text: str, wrap: bool = True) -> Label:
    """At the top of a dialog: what it does, or to whom."""
    return Label(text, size=17, bold=True, wrap=wrap)


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.Wheel


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._wheel_guard = _WheelGuard(self)

    def showEvent(self, event: QShowEvent) -> None:
        # The wheel must not turn a page that it passes over.
        for tabs in self.findChildren(QTabBar):
            tabs.installEventFilter(self._wheel_guard)
        super().showEvent(event)

    def has_room(self, width: int, height: int = 0) -> bool:
        """Whether the screen can hold this size, at the present size of text."""
        room = self._room()
        return theme.px(width) <= room.width() and theme.px(height) <= room.height()

    def fit(self, width: int, height: int = 0) -> None:
        """Ask for a size, but stay on the screen. With no height, it takes what it needs."""
        width = min(theme.px(width), self._room().width())
        needed = (
            self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        )
        self._resize_on_screen(width, theme.px(height) or needed)

    def event(self, event: QEvent) -> bool:
        # Qt keeps a window large enough for its controls, but not for text that wraps.
        if event.type() == QEvent.Type.LayoutRequest and (layout := self.layout()):
            needed = layout.totalMinimumHeightForWidth(self.width())
            if self.isVisible() and needed > self.height():
                self._resize_on_screen(self.width(), needed)
        return super().event(event)

    def _room(self) -> QSize:
        return self.screen().availableGeometry().size() - QSize(0, _TITLE_BAR)

    def _resize_on_screen(self, width: int, height: int) -> None:
        self.resize(width, min(height, self._room().height()))
        screen = self.screen().availableGeometry()
        if self.isVisible() and (below := self.frameGeometry().bottom() - screen.bottom()) > 0:
            self.move(self.x(), max(screen.top(), self.y() - below))


class FormDialog(Dialog):
    """Checks itself at every key, shows the fault, and stays open with what was typed."""

    def __init__(self, parent: QWidget, title: str, verb: str = "OK") -> None:
        super().__init__(parent, title)
        self.form = Form(self)
        self.form.changed.connect(self.refresh)
        self.problem = Label(tone="alarm", wrap=True)
        self.cancel = button("Cancel", self.reject)
        self.ok = button(verb, self.accept, primary=True)
        self.ok.setDefault(True)
        self.question = Label("Discard your changes?", "alarm", bold=True)
        self.discard = button(native("&Yes (Alt+Y)"), self.close_unasked)
        self.keep_editing = button("Keep editing (Enter)", self._stop_asking, primary=True)
        self._asking = holder(row(self.question, self.discard, 1, self.keep_editing))
        self._footer = QWidget()
        self._work_at_first: object = None
        self._editing_at: QWidget | None = None

    def lay_out(self, *items: Item, buttons: tuple[QWidget, ...] = ()) -> None:
        footer = row(self.problem, self.cancel, *buttons, self.ok)
        footer.setStretch(0, 1)
        footer.setContentsMargins(0, 0, 0, 0)
        self._footer.setLayout(footer)
        self.setLayout(column(*items, self._footer, self._asking, spacing=8))
        self._asking.hide()
        for earlier, later in pairwise(_in_reading_order(self.layout())):
            self.setTabOrder(earlier, later)
        self.refresh()

    def preview(self) -> None:
        """Update whatever is live. Raises InputError if the input cannot be used."""

    def commit(self) -> None:
        raise NotImplementedError

    def work(self) -> object:
        """What closing would lose, in any form that can be compared. It may raise InputError.

        A dialog that takes only a word or two leaves this as it is, and closes at once.
        """
        return None

    def has_changes(self) -> bool:
        return self._work_or_fault() != self._work_at_first

    def open(self, holds_typed_work: bool = False) -> None:
        """`holds_typed_work` is for a dialog that goes on with what was typed in another."""
        self._work_at_first = object() if holds_typed_work else self._work_or_fault()
        super().open()

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problem.setText(str(error))

    def refresh(self) -> None:
        self._stop_asking()
        with self.showing_refusals():
            self.preview()
            self.problem.clear()

    def try_commit(self) -> bool:
        with self.showing_refusals():
            self.commit()
            return True
        return False

    def accept(self) -> None:
        if self.try_commit():
            super().accept()

    def reject(self) -> None:
        """Esc, Cancel and the window's own button. However often, they never discard changes."""
        if not self.has_changes():
            self.close_unasked()
        elif self._asking.isHidden():
            self._editing_at = self.focusWidget()
            # Not a button, which the next Space of a GM who thinks the dialog gone would press.
            self.question.setFocus()
            self._footer.hide()
            self._asking.show()

    def close_unasked(self) -> None:
        super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._asking.isVisible() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (self.discard if self.focusWidget() is self.discard else self.keep_editing).click()
        else:
            super().keyPressEvent(event)

    def _stop_asking(self) -> None:
        if self._asking.isVisible():
            self._footer.show()
            if self._editing_at and self._asking.isAncestorOf(self.focusWidget()):
                self._editing_at.setFocus()
            self._asking.hide()

    def _work_or_fault(self) -> object:
        try:
            return self.work()
        except InputError:
            # Equal to nothing else, so that work with a fault in it counts as changed.
            return object()


def _in_reading_order(layout: QLayout | None) -> Iterator[QWidget]:
    """The controls that Tab stops at. Left alone, Qt would go by the order they were made in."""
    for index in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(index)):
            widget = item.widget()
            yield from _stops_in(widget) if widget else _in_reading_order(item.layout())


def _stops_in(widget: QWidget | None) -> Iterator[QWidget]:
    if isinstance(widget, QTabWidget):
        yield widget.tabBar()
        for page in range(widget.count()):
            yield from _stops_in(widget.widget(page))
    elif isinstance(widget, QScrollArea):
        yield from _stops_in(widget.widget())
    elif widget and widget.layout():
        yield from _in_reading_order(widget.layout())
    elif widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
