"""The one door through which the encounter changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.fight import history
from tracker.fight.history import AnyAction, Change, Fight, History
from tracker.fight.strike import Strike
from tracker.model.encounter import Encounter
from tracker.storage.fight_store import FightStore
from tracker.storage.library import Library
from tracker.text import listed

_RETRY_MILLISECONDS = 3000
_AFTER_PAINT_MILLISECONDS = 250


class Controller(QObject):
    """Applies an action, records it for undo, saves it, and only then tells the views."""

    # With the id of the combatant whom the change was about, if there is one.
    changed = Signal(object)
    # Whether the fight is safely on disk may have changed.
    stored = Signal()
    notified = Signal(str)
    # Something was damaged or lost, which must stay in sight until the GM has seen it.
    warned = Signal(str)

    def __init__(self, store: FightStore) -> None:
        super().__init__()
        self.store = store
        self.history = History(store.fight)
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._store)

    @property
    def fight(self) -> Fight:
        return self.history.fight

    @property
    def encounter(self) -> Encounter:
        return self.history.fight.state

    @cached_property
    def library(self) -> Library:
        """Read on first use, so that a large one does not slow the start."""
        library = Library(self.store.folders.data)
        if library.notice:
            self.warned.emit(library.notice)
        return library

    def submit(self, action: AnyAction) -> None:
        """Raises InputError, with nothing changed, if the action is refused."""
        self._record(history.perform(self.fight, action), action.subject)

    def correct(self, action_id: str, instead: Strike | None) -> None:
        change = history.correct(self.fight, action_id, instead)
        self._record(change)
        if change.lapsed:
            more = f", and {len(change.lapsed) - 4} more in the log" if change.lapsed[4:] else ""
            self.notified.emit(f"No longer applies: {listed(change.lapsed[:4])}{more}.")

    def undo(self) -> None:
        self.history.undo()
        self._announce()

    def redo(self) -> None:
        self.history.redo()
        self._announce()

    @contextmanager
    def using_store(self) -> Iterator[FightStore]:
        """For opening and saving: afterwards the views show whatever fight the store holds."""
        try:
            yield self.store
        finally:
            if self.store.fight is not self.fight:
                self.history = History(self.store.fight)
                self.changed.emit(None)
            self._report_storage()

    def _record(self, change: Change, subject: str | None = None) -> None:
        if change.fight is not self.fight:
            self.history.record(change)
            self._announce(subject)

    def _announce(self, subject: str | None = None) -> None:
        try:
            self.store.record(self.fight)
        finally:
            self.changed.emit(subject)
            self._report_storage()

    def _store(self) -> None:
        self.store.record(self.fight)
        self._report_storage()

    def _report_storage(self) -> None:
        if self.store.trouble or self.store.is_write_due:
            self._later.start(
                _RETRY_MILLISECONDS if self.store.trouble else _AFTER_PAINT_MILLISECONDS
            )
        self.stored.emit()
