"""Opens the editor that fits a library entry."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.storage import bundled
from tracker.storage.library_entries import Content, Entry
from tracker.ui.controller import Controller
from tracker.ui.picked.effect_popup import edit_effect
from tracker.ui.sheet.body_editor import BodyDialog
from tracker.ui.sheet.dialog import SheetDialog
from tracker.ui.sheet.entry_dialog import EntryDialog


def edit_entry(
    parent: QWidget,
    controller: Controller,
    entry: Entry,
    save: Callable[[Entry], object],
    is_new: bool = False,
) -> None:
    def keep(content: Content, *_: object) -> None:
        save(entry.holding(content))

    if entry.creature:
        SheetDialog(parent, controller, entry.creature, None, keep, hp_follows_st=is_new).open()
    elif entry.effect:
        edit_effect(parent, entry.effect, keep)
    elif entry.body:
        BodyDialog(parent, entry.body, keep).open()
    else:
        EntryDialog(parent, entry, bundled.body_plan(), controller.library, save).open()
