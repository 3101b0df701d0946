"""The Fight menu.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QWidget

from tracker.entry.hits import NoDamageYetError
from tracker.fight.answers import is_the_gms
from tracker.fight.explosions import explosion_waiting
from tracker.fight.strike import Strike
from tracker.fight.turns import EndFight, GiveTurn, NextTurn
from tracker.model.combatant import Combatant
from tracker.model.exchange import Explosion
from tracker.ui.commands import Command, Menu
from tracker.ui.controller import Controller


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
            Command("burst", "Burst…", "Ctrl+Shift+B", self._burst, whom=self._chosen),
            Command("blast", "Blast…", "Ctrl+B", self._blast, anyone),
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
        from tracker.ui.hit.dialog import HitDialog

        HitDialog(self._window, self._controller, self._chosen()[0].id).open()

    def _burst(self) -> None:
        from tracker.ui.hit.burst import BurstDialog

        BurstDialog(self._window, self._controller, self._chosen()[0].id).open()

    def _blast(self) -> None:
        picked = [who.id for who in self._chosen()]
        open_blast(
            self._window, self._controller, explosion_waiting(self._controller.fight), picked
        )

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


def open_blast(
    window: QWidget, controller: Controller, explosion: Explosion | None, picked: Sequence[str] = ()
) -> None:
    from tracker.ui.hit.blast import BlastDialog

    BlastDialog(window, controller, picked=picked, explosion=explosion).open()


def open_strike(
    window: QWidget, controller: Controller, strike: Strike | NoDamageYetError
) -> QDialog:
    from tracker.ui.hit.blast import BlastDialog
    from tracker.ui.hit.burst import BurstDialog
    from tracker.ui.hit.dialog import HitDialog

    dialog: QDialog
    if isinstance(strike, NoDamageYetError):
        dialog = HitDialog(window, controller, strike.target.id, location=strike.location)
    elif len(strike.blows) == 1:
        dialog = HitDialog(window, controller, strike.blows[0].target, strike)
    elif strike.is_blast:
        dialog = BlastDialog(window, controller, strike)
    else:
        dialog = BurstDialog(window, controller, strike.blows[0].target, strike)
    dialog.open()
    return dialog
