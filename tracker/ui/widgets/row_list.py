"""An editable list with a line of fields for each entry."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pydantic import BaseModel
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.ui.widgets.basic import button, column, heading, holder, row, scrolling
from tracker.ui.widgets.forms import Form, Input

_Model = TypeVar("_Model", bound=BaseModel)


class RowList(QWidget):
    changed = Signal()

    def __init__(self, title: str, make_fields: Callable[[Form], Sequence[Input]]) -> None:
        super().__init__()
        self._make_fields = make_fields
        self._forms: list[Form] = []
        self._originals: dict[Form, BaseModel | None] = {}
        self._lines = column(1, spacing=3)
        self.add = button("Add", self._add_blank)
        self.add.setAccessibleName(f"Add to {title}")
        self.add.setProperty("small", True)
        layout = column(row(heading(title), self.add, 1), scrolling(self._lines))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def forms(self) -> list[Form]:
        """The lines in which anything has been typed."""
        return [form for form in self._forms if form.has_text()]

    def records(self, model: type[_Model]) -> list[_Model]:
        return [self.record(form, model) for form in self.forms]

    def record(self, form: Form, model: type[_Model], **others: object) -> _Model:
        original = self._originals.get(form)
        if isinstance(original, model):
            return form.edit(original, **others)
        return form.build(model, **others)

    def append(self, original: BaseModel | None = None) -> Form:
        form = Form(self)
        self._originals[form] = original
        fields = self._make_fields(form)
        form.load(original or ())
        form.changed.connect(self.changed)
        remove = button("×", lambda: self._remove(form, line))
        remove.setAccessibleName("Remove this line")
        remove.setProperty("small", True)
        line = holder(row(*fields, remove, spacing=4))
        self._lines.insertWidget(len(self._forms), line)
        self._forms.append(form)
        line.show()
        return form

    def _add_blank(self) -> None:
        self.append().take_keyboard()

    def _remove(self, form: Form, line: QWidget) -> None:
        self._forms.remove(form)
        self._lines.removeWidget(line)
        line.hide()
        self.changed.emit()
