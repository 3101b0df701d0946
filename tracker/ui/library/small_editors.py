"""Editing an entry's tags, and a weapon's name and damage."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.model.weapon import ListedWeapon
from tracker.storage.library_entries import Entry
from tracker.text import count
from tracker.ui.widgets.basic import Card, Label
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Field, Form, blaming, captioned

_LONGEST_TAG = 40


class TagsDialog(FormDialog):
    """Shows the tags that all the entries share, and leaves each its others."""

    def __init__(
        self, parent: QWidget, entries: Sequence[Entry], save: Callable[[list[Entry]], object]
    ) -> None:
        super().__init__(parent, "Tags")
        self._entries, self._save = entries, save
        self._shared = frozenset.intersection(*(entry.tags for entry in entries))
        self.tags = self.form.add("tags", Field("Tags", "crypt, session 4"))
        self.tags.setText(", ".join(sorted(self._shared)))
        whose = count(len(entries), "item") if entries[1:] else entries[0].name
        self.lay_out(Label(f"The tags of {whose}, with commas between them", wrap=True), self.tags)
        self.fit(460)

    def preview(self) -> None:
        self._typed()

    def commit(self) -> None:
        typed = self._typed()
        tagged = ((entry, entry.tags - self._shared | typed) for entry in self._entries)
        self._save([entry.but(tags=tags) for entry, tags in tagged if tags != entry.tags])

    def _typed(self) -> set[str]:
        tags = {tag.strip().lower() for tag in self.tags.text().split(",")} - {""}
        with blaming(self.tags):
            if any(len(tag) > _LONGEST_TAG for tag in tags):
                raise InputError(f"A tag has up to {_LONGEST_TAG} letters")
        return tags


class WeaponDialog(FormDialog):
    def __init__(
        self, parent: QWidget, weapon: ListedWeapon, save: Callable[[ListedWeapon], object]
    ) -> None:
        super().__init__(parent, "Weapon")
        self._weapon, self._save = weapon, save
        fields = [self.form.add("name", Field("Name in the library", width=260))]
        self.form.load(weapon)
        self.modes = [Form(self) for _ in weapon.modes]
        for form, mode in zip(self.modes, weapon.modes, strict=True):
            fields.append(form.add("name", Field("Attack", width=260)))
            fields.append(form.add("damage", Field("Its damage", width=260)))
            form.load(mode.attack)
            form.changed.connect(self.refresh)
        self.lay_out(Card(captioned(*fields), 1))
        self.fit(460)

    def work(self) -> ListedWeapon:
        modes = [
            mode.but(attack=form.edit(mode.attack))
            for form, mode in zip(self.modes, self._weapon.modes, strict=True)
        ]
        return self.form.edit(self._weapon, modes=modes)

    def preview(self) -> None:
        self.work()

    def commit(self) -> None:
        self._save(self.work())
