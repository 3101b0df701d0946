"""An editable list with a line of fields for each entry."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, button, column, heading, holder, row, scrolling
from tracker.ui.widgets.forms import Form, Input

_Model = TypeVar("_Model", bound=BaseModel)
_REMOVE_WIDTH = 26


class RowList(QWidget):
    changed = Signal()

    def __init__(
        self,
        title: str,
        make_fields: Callable[[Form], Sequence[Input]],
        captions: Mapping[str, int] | None = None,
    ) -> None:
        """`captions` stand over the fields, each with its field's width if that is fixed."""
        super().__init__()
        self._make_fields = make_fields
        self._forms: list[Form] = []
        self._originals: dict[Form, BaseModel | None] = {}
        self._lines = column(1, spacing=3)
        self.add = button("Add", self._add_blank)
        self.add.setAccessibleName(f"Add to {title}")
        self.add.setProperty("small", True)
        area = scrolling(self._lines)
        layout = column(row(heading(title), self.add, 1), area)
        if captions:
            area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            above = row(*(_caption(text, width) for text, width in captions.items()), spacing=4)
            beyond = theme.px(_REMOVE_WIDTH) + 4 + area.verticalScrollBar().sizeHint().width()
            above.setContentsMargins(0, 0, beyond, 0)
            layout.insertLayout(1, above)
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
        remove.setFixedWidth(theme.px(_REMOVE_WIDTH))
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


def _caption(text: str, width: int) -> Label:
    label = Label(text, "muted", size=12)
    if width:
        label.setFixedWidth(theme.px(width))
    return label
