"""The GM's notes on an encounter: open while it is prepared, and in a fold during the fight."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit

from tracker.fight.campaign import PageKind
from tracker.fight.direct_edits import SetNotes
from tracker.model.base import MAX_NOTE
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, button
from tracker.ui.workspace import Workspace

_PAUSE_MILLISECONDS = 1000
_TITLE = "Notes, for the GM only"


class NotesCard(Card):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._controller = space, space.controller
        self._is_unfolded = False
        # It runs while there is typing that the encounter does not have yet.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._commit)
        self.fold = button(_TITLE, self._toggle)
        self.fold.setProperty("fold", True)
        self.fold.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text = QPlainTextEdit(placeholderText="Tactics, treasure, when the reserves come")
        self.text.setAccessibleName(_TITLE)
        self.text.setProperty("bare", True)
        self.text.setTabChangesFocus(True)
        self.text.setAcceptDrops(False)
        self.text.setMinimumHeight(theme.px(40))
        self.text.textChanged.connect(self._typed)
        self.fill(self.fold, self.text)
        self.body.setContentsMargins(6, 3, 6, 3)
        self.body.setSpacing(0)
        space.about_to_act.connect(self._keep)
        self.text.installEventFilter(self)
        space.window.installEventFilter(self)

    def refresh(self) -> None:
        notes, kind = self._controller.encounter.notes, self._space.kind
        if not self._pause.isActive() and notes != self.text.toPlainText():
            with QSignalBlocker(self.text):
                self.text.setPlainText(notes)
        is_preparing = kind is PageKind.PREPARED
        arrow = "" if is_preparing else "▾ " if self._is_unfolded else "▸ "
        self.fold.setText(arrow + _TITLE)
        self.text.setVisible(is_preparing or self._is_unfolded)
        self.text.setMaximumHeight(theme.px(220 if is_preparing else 76))
        self.text.setReadOnly(kind is PageKind.FOUGHT)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Close):
            self._keep()
        return False

    def _toggle(self) -> None:
        if self._space.kind is not PageKind.PREPARED:
            self._is_unfolded = not self._is_unfolded
            self._space.line_wanted.emit("")
            self.refresh()

    def _typed(self) -> None:
        self._pause.start()
        if len(self.text.toPlainText()) > MAX_NOTE:
            self.text.undo()
            self._keep()
            self._controller.notified.emit(f"Notes hold up to {MAX_NOTE:,} characters.")

    def _keep(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._commit()

    def _commit(self) -> None:
        if (text := self.text.toPlainText()) != self._controller.encounter.notes:
            self._space.commands.attempt(lambda: self._controller.submit(SetNotes(text=text)))
