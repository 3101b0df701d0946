"""A message across the window, in place of a pop-up."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tracker.ui.widgets.basic import Card, Label, button, literal, row

Remedies = Mapping[str, Callable[[], object]]


class Notice(Card):
    def __init__(self) -> None:
        super().__init__(name="notice")
        self.message = Label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons: dict[str, QPushButton] = {}
        self._row = row(self.message)
        self._row.setStretch(0, 1)
        self.fill(self._row)
        self.body.setContentsMargins(10, 4, 6, 4)
        self.hide()

    def tell(self, message: str, remedies: Remedies | None = None, closable: bool = True) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        choices = {**(remedies or {}), **({"Close": lambda: None} if closable else {})}
        self.buttons = {text: self._button(text, act, closable) for text, act in choices.items()}
        self.message.setText(message if message.endswith((".", "?")) else f"{message}.")
        self.show()

    def add(self, message: str) -> None:
        self.tell(message if self.isHidden() else f"{self.message.text()} {message}")

    def _button(self, text: str, remedy: Callable[[], object], closes: bool) -> QPushButton:
        def choose() -> None:
            self.setVisible(not closes)
            remedy()

        made = button(literal(text), choose)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._row.addWidget(made)
        return made
