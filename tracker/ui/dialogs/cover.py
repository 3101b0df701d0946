"""Cover that stays on combatants: a part of the Conditions dialog, and a dialog of its own."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.fight.direct_edits import SetState
from tracker.model.armor import ArmorPiece
from tracker.model.combatant import Combatant
from tracker.rules.layers import COVER
from tracker.text import few_names
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.widgets.basic import Card, Label, button, heading, row, scrolling
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import Form, NameTick, tick_grid

_BLANK = ArmorPiece(name="Cover")


class CoverCard(Card):
    changed = Signal()

    def __init__(self, chosen: Sequence[Combatant]) -> None:
        super().__init__()
        covers = [who.cover and who.cover.lowered(who.wear.get(COVER, 0)) for who in chosen]
        are_alike = all(one == covers[0] for one in covers)
        self._original = covers[0] if are_alike and covers[0] else _BLANK
        self.form, self.places = Form(self), Form(self)
        self.dr = self.form.number("dr", "DR of the cover", "none" if are_alike else "varies")
        locations = {one.id: one for who in chosen for one in who.sheet.body.locations}
        self._ticks = [
            self.places.add(one.id, NameTick(one.name, width=110)) for one in locations.values()
        ]
        whole = self._original.locations is None
        self.places.load(
            (one.id, whole or self._original.covers(one)) for one in locations.values()
        )
        self.dr.set_value(None if self._original is _BLANK else self._original.dr)
        self._all = button("All or none", self._tick_all)
        self._all.setProperty("small", True)
        grid = tick_grid(self._ticks, columns=4)
        about = Label("0 takes it away", "muted", size=12)
        self.fill(heading("Cover"), row(Label("DR"), self.dr, about, 1, self._all), scrolling(grid))
        self._at_first = self.work()
        self._offer()
        self.form.changed.connect(self._offer)
        self.form.changed.connect(self.changed)
        self.places.changed.connect(self.changed)

    def work(self) -> object:
        return self.form.values(), self.places.values()

    def cover(self) -> ArmorPiece | Literal["none"] | None:
        """None leaves each as they are."""
        if self.work() == self._at_first:
            return None
        ticked = [place for place, is_ticked in self.places.values().items() if is_ticked]
        everywhere = len(ticked) == len(self._ticks)
        piece = self.form.edit(self._original, locations=None if everywhere else ticked)
        if piece.dr and not ticked:
            raise InputError("Tick the locations that are behind the cover")
        return piece if piece.dr else "none"

    def _offer(self) -> None:
        for widget in (*self._ticks, self._all):
            widget.setEnabled(bool(self.dr.value()))

    def _tick_all(self) -> None:
        wanted = not all(tick.isChecked() for tick in self._ticks)
        self.places.load((place, wanted) for place in self.places.values())
        self.changed.emit()


class CoverDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, chosen: Sequence[Combatant]
    ) -> None:
        super().__init__(parent, controller, "Cover")
        self._chosen, self.cover = chosen, CoverCard(chosen)
        self.cover.changed.connect(self.refresh)
        names = few_names([who.name for who in chosen])
        self.lay_out(headline(names), self.cover)
        self.fit(540)
        self.cover.dr.setFocus()
        self.cover.dr.selectAll()

    def action(self) -> SetState:
        ids = tuple(who.id for who in self._chosen)
        return SetState(combatants=ids, cover=self.cover.cover())
