"""The Fight menu.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.fight.answers import is_the_gms
from tracker.fight.turns import EndFight, GiveTurn, NextTurn
from tracker.model.combatant import Combatant
from tracker.model.exchange import Explosion
from tracker.ui.commands import Command, Menu
from tracker.ui.controller import Controller
from tracker.ui.hit.opening import open_hit, open_hits, open_strike


class FightCommands:
    def __init__(
        self, window: QWidget, controller: Controller, chosen: Callable[[], list[Combatant]]
    ) -> None:
        self._window, self._controller, self._chosen = window, controller, chosen

    # fmt: off
    def menu(self, roll_for_foes: Callable[[], None]) -> Menu:
        controller, submit = self._controller, self._controller.submit
        def anyone() -> bool:
            return bool(controller.encounter.combatants)

        return [
            Command("next_turn", "Next turn", "F5 or Alt+Shift+N", lambda: submit(NextTurn()),
                    anyone),
            Command("wait", "Wait", "F6 or Alt+Shift+W", lambda: submit(NextTurn(wait=True)),
                    whom=controller.acting),
            Command("give_turn", "Give the turn to this row", "F7 or Alt+Shift+G",
                    lambda: submit(GiveTurn(combatant=self._chosen()[0].id)),
                    whom=self._chosen),
            None,
            Command("hit", "Hit…", "F2 or Alt+D", self._hit, whom=self._chosen),
            Command("burst", "Burst…", "Ctrl+Shift+B", self._hits, anyone),
            Command("blast", "Several hits…", "Ctrl+B", self._hits, anyone),
            Command("roll_for_foes", "Roll all for foes", "Ctrl+R", roll_for_foes,
                    whom=self._foes_owing),
            None,
            Command("end_fight", "End the fight", "Ctrl+Shift+E",
                    lambda: submit(EndFight()), anyone),
            Command("pass_time", "Pass time…", "Ctrl+T", self._pass_time, anyone),
            Command("triage", "Triage", "Ctrl+Shift+T", self._triage, anyone),
        ]
    # fmt: on

    def _hit(self) -> None:
        open_hit(self._window, self._controller, self._chosen()[0].id)

    def _hits(self) -> None:
        open_hits(self._window, self._controller, [who.id for who in self._chosen()])

    def _pass_time(self) -> None:
        from tracker.ui.dialogs.pass_time import PassTimeDialog

        PassTimeDialog(self._window, self._controller).open()

    def _triage(self) -> None:
        from tracker.ui.dialogs.triage import TriageDialog

        TriageDialog(self._window, self._controller).show()

    def _foes_owing(self) -> list[Combatant]:
        encounter = self._controller.encounter
        owing = {roll.combatant for roll in encounter.rolls}
        return [who for who in encounter.combatants if who.id in owing and is_the_gms(who)]


def open_blast(window: QWidget, controller: Controller, explosion: Explosion) -> None:
    open_hits(window, controller, explosion=explosion)


__all__ = ["FightCommands", "open_blast", "open_strike"]
