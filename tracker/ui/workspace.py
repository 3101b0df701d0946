"""What the panels of the window share, so that none of them needs another."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.model.combatant import Combatant
from tracker.ui.commands import Commands
from tracker.ui.controller import Controller


class Workspace(QObject):
    # Other rows are picked, or the turn card has another target or attack.
    changed = Signal()
    # The GM, and not the program, has picked this one combatant.
    pointed_at = Signal(str)
    # The keyboard is to go to the typed line, with this text in it if there is any.
    line_wanted = Signal(str)
    # The ids of an action and of a roll in it, which the GM wants to answer anew.
    correction_wanted = Signal(str, str)
    # Keys that the empty line has no use for: an arrow, as a QKeyEvent, and Enter.
    arrow_pressed = Signal(object)
    enter_pressed = Signal()

    def __init__(self, window: QWidget, controller: Controller) -> None:
        super().__init__()
        self.window, self.controller = window, controller
        self.commands = Commands(self, controller.notified.emit)
        self.picked_ids: tuple[str, ...] = ()
        # On the turn card: the target's id, and the attack's place on the sheet.
        self.target: str | None = None
        self.attack: int | None = None
        # What stands in the typed line.
        self.typed = ""

    def picked(self) -> list[Combatant]:
        ids = set(self.picked_ids)
        return [who for who in self.controller.encounter.combatants if who.id in ids]

    def pick(self, ids: Iterable[str]) -> None:
        if (new := tuple(ids)) != self.picked_ids:
            self.picked_ids = new
            self.changed.emit()

    def choose(self, target: str | None, attack: int | None) -> None:
        if (target, attack) != (self.target, self.attack):
            self.target, self.attack = target, attack
            self.changed.emit()
