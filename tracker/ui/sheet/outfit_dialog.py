"""The armor editor, for one piece or an outfit of several."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.model.body import BodyPlan
from tracker.storage.library import Library
from tracker.storage.library_entries import Outfit
from tracker.ui.sheet.armor_tab import ArmorTab
from tracker.ui.widgets.basic import Card, Label, row
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Field


class OutfitDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        outfit: Outfit,
        body: BodyPlan,
        library: Library,
        save: Callable[[Outfit], object],
    ) -> None:
        super().__init__(parent, "Armor", "Save")
        self._original, self._save = outfit, save
        self.name = self.form.add("name", Field("Name in the library", "as its first piece"))
        self.armor = ArmorTab(outfit.pieces, body, library)
        self.armor.changed.connect(self.refresh)
        self.form.load([("name", None if outfit.name == outfit.pieces[0].name else outfit.name)])
        self.lay_out(row(Label("Name in the library"), self.name), Card(self.armor))
        self.fit(900, 600)
        self.name.selectAll()

    def outfit(self) -> Outfit:
        if not (pieces := self.armor.records()):
            raise InputError("Add at least one piece")
        return self.form.edit(
            self._original, name=self.name.value() or pieces[0].name, pieces=pieces
        )

    def work(self) -> object:
        return self.outfit()

    def preview(self) -> None:
        self.outfit()

    def commit(self) -> None:
        self._save(self.outfit())
