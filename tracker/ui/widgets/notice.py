"""Messages in place of pop-ups. They lie over the log's older lines, so that nothing moves."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QPushButton, QScrollArea, QWidget

from tracker.ui.widgets.basic import Card, Label, button, column, holder, literal, row

Remedies = Mapping[str, Callable[[], object]]
_MARGIN = 4


class Notice(Card):
    # It has come, gone or been reworded.
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(name="notice")
        self.message = Label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # Or a long path would push the buttons out of sight.
        self.message.setMinimumWidth(1)
        self.buttons: dict[str, QPushButton] = {}
        self._remedies: Remedies = {}
        self._choices = row(1)
        self.fill(self.message, self._choices)
        self.body.setStretch(0, 1)
        self.body.setContentsMargins(10, 4, 6, 4)
        self.hide()

    def tell(self, message: str, remedies: Remedies | None = None, closable: bool = True) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self._remedies = remedies or {}
        choices = {**self._remedies, **({"Close": lambda: None} if closable else {})}
        self.buttons = {text: self._button(text, act, closable) for text, act in choices.items()}
        # A single button fits beside the words, and more go under them.
        ways = QBoxLayout.Direction
        self.body.setDirection(ways.TopToBottom if len(choices) > 1 else ways.LeftToRight)
        self.message.setText(message if message.endswith((".", "?")) else f"{message}.")
        self.show()
        self.changed.emit()

    def add(self, message: str, remedies: Remedies | None = None) -> None:
        """Keeps what it says and offers already."""
        if self.isHidden():
            self.tell(message, remedies)
        elif message not in self.message.text():
            self.tell(f"{self.message.text()} {message}", {**self._remedies, **(remedies or {})})

    def insist(self, message: str | None, remedies: Remedies) -> None:
        """An alarm, which cannot be closed and goes when there is no message."""
        if not message:
            self.hide()
        elif self.isHidden() or message not in self.message.text():
            self.tell(message, remedies, closable=False)

    def setVisible(self, visible: bool) -> None:
        was_hidden = self.isHidden()
        super().setVisible(visible)
        if not (visible or was_hidden):
            self.changed.emit()

    def _button(self, text: str, remedy: Callable[[], object], closes: bool) -> QPushButton:
        def choose() -> None:
            self.setVisible(not closes)
            remedy()

        made = button(literal(text), choose)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._choices.addWidget(made)
        made.show()
        return made


class NoticeTray(QScrollArea):
    """Lies over one end of a panel, outside any layout, and scrolls rather than outgrow it."""

    def __init__(self, *notices: Notice) -> None:
        """The first notice is the topmost."""
        super().__init__()
        self._notices = notices
        self._stack = column(*notices, spacing=0)
        content = holder(self._stack)
        content.setObjectName("scrolled")
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for notice in notices:
            notice.changed.connect(self._place)

    def lie_over(self, panel: QWidget, at_the_head: bool = False) -> None:
        self._panel, self._is_at_the_head = panel, at_the_head
        self.setParent(panel)
        panel.installEventFilter(self)
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.parent():
            self._place()
        return super().eventFilter(watched, event)

    def _place(self) -> None:
        self.setVisible(not all(notice.isHidden() for notice in self._notices))
        if self.isHidden():
            return
        room = self._panel.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self._stack.invalidate()
        width = max(room.width(), self._stack.minimumSize().width())
        height = self._stack.heightForWidth(width)
        if width > room.width():
            height += self.horizontalScrollBar().sizeHint().height()
        spare = max(0, room.height() - height)
        room.adjust(*((0, 0, 0, -spare) if self._is_at_the_head else (0, spare, 0, 0)))
        self.setGeometry(room)
        self.verticalScrollBar().setValue(0)
        self.raise_()
