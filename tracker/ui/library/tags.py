"""The tags of the picked entries, edited where they are shown."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tracker.errors import InputError
from tracker.storage.library_entries import Entry
from tracker.ui.widgets.forms import Field, blaming

_LONGEST_TAG = 40


class TagsField(Field):
    """Shows the tags that all the entries share, and leaves each its others."""

    def __init__(self) -> None:
        super().__init__("Tags", "With commas between them, as in: crypt, second night")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._entries: Sequence[Entry] = ()
        self._shared = frozenset[str]()

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self.setEnabled(bool(entries))
        if entries != self._entries:
            self._entries = entries
            self._shared = frozenset(entries[0].tags if entries else ()).intersection(
                *(entry.tags for entry in entries)
            )
            self.set_value(", ".join(sorted(self._shared)))
            self.mark(False)

    def retagged(self) -> list[Entry]:
        """Those that the typing changes."""
        if not self.isModified():
            return []
        typed = {tag.strip().lower() for tag in self.text().split(",")} - {""}
        with blaming(self):
            if any(len(tag) > _LONGEST_TAG for tag in typed):
                raise InputError(f"A tag has up to {_LONGEST_TAG} letters")
        self.setModified(False)
        tagged = ((entry, entry.tags - self._shared | typed) for entry in self._entries)
        return [entry.but(tags=tags) for entry, tags in tagged if tags != entry.tags]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # Enter keeps the tags, and must not also add the creature to the fight.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()
