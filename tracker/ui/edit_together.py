"""Editing the sheet of one combatant, or of several copies of one creature at once."""

import re
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tracker.fight.roster import EditSheet, ImportSheets
from tracker.importers.merge import merged
from tracker.model.combatant import Combatant, Side
from tracker.model.sheet import Sheet
from tracker.text import first_few
from tracker.ui.controller import Controller
from tracker.ui.sheet.dialog import SheetDialog

_LONGEST_STEM = 190
_NAMES_SHOWN = 6


def edit_sheets(window: QWidget, controller: Controller, picked: Sequence[Combatant]) -> None:
    first = picked[0]
    copies = [who for who in picked if _creature(who) == _creature(first)]
    shown = first.sheet.but(name=_stem(first.name) if copies[1:] else first.name)

    def save(sheet: Sheet, side: Side) -> None:
        if not copies[1:]:
            controller.submit(EditSheet(combatant=first.id, sheet=sheet, side=side))
            return
        edits = [
            EditSheet(
                combatant=who.id,
                sheet=_changed_alike(who, shown, sheet),
                side=who.side if side is first.side else side,
            )
            for who in copies
        ]
        controller.submit(ImportSheets(edits=tuple(edits)))

    dialog = SheetDialog(window, controller, shown, first.side, save)
    if picked[1:]:
        names = first_few([who.name for who in copies], _NAMES_SHOWN)
        text = f"What you change here changes {names}."
        if len(copies) < len(picked):
            text += " The other picked rows are other creatures, and stay as they are."
        dialog.say_whom(text)
    dialog.open()


def _stem(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def _creature(who: Combatant) -> tuple[str, str]:
    return _stem(who.name).casefold(), who.sheet.body.name


def _changed_alike(who: Combatant, before: Sheet, after: Sheet) -> Sheet:
    """Only what was edited changes, so a copy keeps whatever else sets it apart."""
    name = who.name
    if after.name != before.name:
        name = after.name[:_LONGEST_STEM] + who.name.removeprefix(_stem(who.name))
    if who.sheet.but(name=before.name) == before:
        return after.but(name=name)
    sheet = merged(after.but(as_read=before), who.sheet, keeps=lambda _: True)
    return sheet.but(name=name, forms_off=who.sheet.forms_off.intersection(sheet.forms))
