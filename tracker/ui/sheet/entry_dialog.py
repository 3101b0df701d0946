"""Edits a library entry that is armor or a weapon, with the editor that a sheet has for it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.model.body import BodyPlan
from tracker.storage.library import Library
from tracker.storage.library_entries import Entry
from tracker.text import capital
from tracker.ui.sheet.armor_tab import ArmorTab
from tracker.ui.sheet.weapon_editor import WeaponEditor
from tracker.ui.widgets.basic import Card, Label, row
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Field


class EntryDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        entry: Entry,
        body: BodyPlan,
        library: Library,
        save: Callable[[Entry], object],
    ) -> None:
        super().__init__(parent, f"{capital(entry.kind)} in the library", "Save")
        self._entry, self._save = entry, save
        if outfit := entry.armor:
            name = self.form.add("name", Field("Name in the library", "as its first piece"))
            self.form.load(
                [("name", None if outfit.name == outfit.pieces[0].name else outfit.name)]
            )
            self.armor = ArmorTab(outfit.pieces, body, library)
            self.armor.changed.connect(self.refresh)
            self.lay_out(row(Label("Name in the library"), name), Card(self.armor))
        elif entry.weapon:
            self.weapon = WeaponEditor(in_library=True)
            self.weapon.load(entry.weapon, body)
            self.weapon.changed.connect(self.refresh)
            name = self.weapon.name
            self.lay_out(self.weapon)
        self.fit(900 if entry.armor else 720, 600)
        name.setFocus()
        name.selectAll()

    def work(self) -> Entry:
        if not (outfit := self._entry.armor):
            return self._entry.holding(self.weapon.weapon())
        if not (pieces := self.armor.records()):
            raise InputError("Add at least one piece")
        name = self.form["name"].value() or pieces[0].name
        return self._entry.holding(self.form.edit(outfit, name=name, pieces=pieces))

    def preview(self) -> None:
        self.work()

    def commit(self) -> None:
        self._save(self.work())
