"""The base of every dialog that takes input."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QTabWidget, QWidget

from tracker.errors import InputError
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Item, Label, button, column, row
from tracker.ui.widgets.forms import Form


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def fit(self, width: int, height: int = 0) -> None:
        """Ask for a size, but stay on the screen."""
        room = self.screen().availableGeometry()
        height = theme.px(height) or self.sizeHint().height()
        self.resize(min(theme.px(width), room.width()), min(height, room.height() - 40))
        if self.isVisible() and (below := self.frameGeometry().bottom() - room.bottom()) > 0:
            self.move(self.x(), max(room.top(), self.y() - below))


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

    def lay_out(self, *items: Item, buttons: tuple[QWidget, ...] = ()) -> None:
        footer = row(self.problem, self.cancel, *buttons, self.ok)
        footer.setStretch(0, 1)
        self.setLayout(column(*items, footer, spacing=8))
        for earlier, later in pairwise(_in_reading_order(self.layout())):
            self.setTabOrder(earlier, later)
        self.refresh()

    def preview(self) -> None:
        """Update whatever is live. Raises InputError if the input cannot be used."""

    def commit(self) -> None:
        raise NotImplementedError

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problem.setText(str(error))

    def refresh(self) -> None:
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
