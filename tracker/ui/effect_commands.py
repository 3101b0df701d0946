"""The commands for surprise, reserves, cover and spells, and for one combatant's effects.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from tracker.fight.direct_edits import SetState, bring_in_reserves
from tracker.model.combatant import Combatant, Side
from tracker.model.conditions import Condition
from tracker.model.effect import Effect
from tracker.rules.status import why_out
from tracker.ui.commands import Command, Menu
from tracker.ui.controller import Controller

_Whom = Callable[[], list[Combatant]]
# One by one, since the first is enough to enable a command.
_Among = Callable[[], Iterable[Combatant]]


class EffectCommands:
    def __init__(self, window: QWidget, controller: Controller, chosen: _Whom) -> None:
        self._window, self._controller, self._chosen = window, controller, chosen

    # fmt: off
    def menu(self) -> Menu:
        return [
            None,
            self._give("surprise_foes", "Surprise the foes", "Shift+F5 or Alt+Shift+F",
                       Condition.SURPRISED, lambda: self._fighting(Side.FOE)),
            self._give("surprise_party", "Surprise the party and allies",
                       "Shift+F6 or Alt+Shift+P", Condition.SURPRISED,
                       lambda: self._fighting(Side.PARTY, Side.ALLY)),
            self._give("surprise", "Surprise the picked rows",
                       "Shift+F7 or Alt+Shift+R", Condition.SURPRISED, self._chosen),
            self._give("reserve", "Keep in reserve", "Ctrl+Shift+H", Condition.IN_RESERVE,
                       self._chosen),
            Command("reinforce", "Bring in the reserves", "Ctrl+G", self._reinforce,
                    whom=self._reserves),
            Command("cover", "Cover…", "Alt+K", self._cover, whom=self._chosen),
            Command("cast", "Cast a spell…", "Ctrl+J", self._cast, self._casters),
        ]
    # fmt: on

    def edit(self, who: Combatant, effect: Effect) -> None:
        from tracker.ui.dialogs.effect import EffectDialog

        controller = self._controller

        def save(edited: Effect) -> None:
            if edited != effect:
                change = SetState(combatants=(who.id,), drop_effects=(effect.key,))
                controller.submit(change.but(effects=[edited]))

        everyone = controller.encounter.combatants
        EffectDialog(self._window, effect, save, everyone, controller.library).open()

    def show_or_hide(self, who: Combatant, effect: Effect) -> None:
        wanted = {effect.key: not effect.shown}
        self._controller.submit(SetState(combatants=(who.id,), show_effects=wanted))

    def remove(self, who: Combatant, effect: Effect) -> None:
        self._controller.submit(SetState(combatants=(who.id,), drop_effects=(effect.key,)))

    def _give(self, name: str, label: str, keys: str, state: Condition, among: _Among) -> Command:
        def whom() -> Iterable[Combatant]:
            return (who for who in among() if not who.is_(state))

        def run() -> None:
            ids = tuple(who.id for who in whom())
            self._controller.submit(SetState(combatants=ids, gain=frozenset({state})))

        return Command(name, label, keys, run, whom=whom)

    def _fighting(self, *sides: Side) -> Iterable[Combatant]:
        encounter = self._controller.encounter
        on_the_side = (who for who in encounter.combatants if who.side in sides)
        return (who for who in on_the_side if not why_out(who, encounter.rules))

    def _reserves(self) -> list[Combatant]:
        everyone = self._controller.encounter.combatants
        return [who for who in everyone if who.is_(Condition.IN_RESERVE)]

    def _reinforce(self) -> None:
        self._controller.submit(bring_in_reserves(self._reserves()))

    def _cover(self) -> None:
        from tracker.ui.dialogs.cover import CoverDialog

        CoverDialog(self._window, self._controller, self._chosen()).open()

    def _casters(self) -> list[Combatant]:
        """The likeliest first: whoever is acting, and then the picked rows."""
        controller = self._controller
        in_order = (*controller.acting(), *self._chosen(), *controller.encounter.combatants)
        return list({who.id: who for who in in_order if who.sheet.spells}.values())

    def _cast(self) -> None:
        from tracker.ui.dialogs.cast import CastDialog

        CastDialog(self._window, self._controller, self._casters()).open()
