"""Giving weapons of the library to a creature."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.importers.listed_weapons import wielded
from tracker.model.sheet import Sheet
from tracker.model.weapon import Weapon
from tracker.storage.library import Library
from tracker.storage.library_entries import Entry
from tracker.ui.library.browser import PickDialog


def pick_weapons(
    parent: QWidget, library: Library, sheet: Sheet, give: Callable[[list[Weapon]], object]
) -> None:
    def use(entries: list[Entry]) -> None:
        give([wielded(entry.weapon, sheet) for entry in entries if entry.weapon])

    if not (weapons := library.entries("weapon")):
        raise InputError("The library has no weapons yet. Import a GCS equipment list (.eqp)")
    PickDialog(parent, "Weapons", weapons, use).open()
