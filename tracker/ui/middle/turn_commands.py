"""The Attack menu, which works the turn card."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from tracker.dice import rolling
from tracker.entry.context import Context
from tracker.entry.turn_choice import action_for, is_under_way
from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.model.combatant import Combatant
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move, Tab
from tracker.rules.armament import attacks_of
from tracker.rules.attack_plan import NoRangeError
from tracker.rules.move_needs import why_not_open
from tracker.ui.commands import Command
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.middle.turn_card import TurnCard

# A second press within this time is a slip: nobody has read the result of the first.
_SLIP_MILLISECONDS = 700


class AttackCommands:
    def __init__(self, space: Workspace, card: "TurnCard") -> None:
        self._window, self._controller, self._space = space.window, space.controller, space
        self._card: Callable[[], TurnCard] = lambda: card
        self._typed_line: Callable[[], str] = lambda: space.typed.strip()
        self.just_acted = QTimer(card, singleShot=True, interval=_SLIP_MILLISECONDS)
        self._fight_after: Fight | None = None

    # fmt: off
    def menu(self) -> list[Command]:
        card, acting = self._card, self._acting
        return [
            Command("attack", "Attack, or the card's other maneuver", "Ctrl+Return or Ctrl+Enter",
                    lambda: self._do(card().maneuver.value()), whom=acting, repeats=False),
            self._move(Move.AIM, "Ctrl+Shift+A"),
            self._move(Move.EVALUATE, "Ctrl+Shift+V"),
            self._move(Move.FEINT, "Ctrl+Shift+F"),
            self._move(Move.RELOAD, "Ctrl+Shift+J"),
            self._move(Move.READY, "Ctrl+Shift+Y"),
            Command("attack_below", "Pick the attack below", "Alt+Down",
                    lambda: card().table.step(1), whom=acting),
            Command("attack_above", "Pick the attack above", "Alt+Up",
                    lambda: card().table.step(-1), whom=acting),
            self._go_to("target", "Alt+T", lambda: card().target),
            self._go_to("location", "Alt+W", lambda: card().location),
            self._go_to("maneuver", "Alt+M", lambda: card().maneuver),
            self._go_to("options", "Alt+O", lambda: card().options.words),
            self._go_to("range", "Alt+Y", lambda: card().options.yards),
            self._go_to("shots", "Alt+S", lambda: card().options.shots),
            Command("cast", "Cast a spell…", "Ctrl+J", self._cast, self._casters),
        ]
    # fmt: on

    def _acting(self) -> list[Combatant]:
        """Nobody while the card is hidden, since the GM could not see what a key would do."""
        return [] if self._card().isHidden() else self._controller.acting()

    def _move(self, move: Move, keys: str) -> Command:
        def applies() -> bool:
            return any(
                not why_not_open(move, who, attack, self._controller.encounter.rules)
                for who in self._acting()
                for attack in attacks_of(who) or [None]
            )

        run = partial(self._do, move)
        return Command(move, move.rule.name, keys, run, applies, whom=self._acting, repeats=False)

    def _go_to(self, name: str, keys: str, control: Callable[[], QWidget]) -> Command:
        def go() -> None:
            if not (control().isVisible() and control().isEnabled()):
                raise InputError(f"The card has no use for the {name} just now")
            # As Tab would, so that typing replaces what a field holds.
            control().setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(picker := control(), QComboBox):
                picker.showPopup()

        return Command(f"to_{name}", f"Go to the card's {name}", keys, go, self._acting)

    def _do(self, move: Move) -> None:
        controller, card, (who,) = self._controller, self._card(), self._acting()
        # A second Ready does no harm, and may be meant for another weapon.
        is_guarded = move is not Move.READY
        if is_guarded:
            self._refuse_a_slip(who)
        context = Context(controller.timeline, (), rolling.new_seed(), *card.shown)
        uses_options = move.rule.tab is Tab.ATTACK or move is Move.AIM
        options = card.options_for(card.attack) if uses_options else AttackOptions()
        try:
            controller.submit(action_for(move, who, options, context))
        except NoRangeError:
            card.ask_for_range()
            return
        self._fight_after = controller.fight if is_guarded else None
        self.just_acted.start()
        card.give_up_keyboard()

    def _refuse_a_slip(self, who: Combatant) -> None:
        if self._typed_line():
            raise InputError("The line below is not applied yet: Enter applies it, Esc clears it")
        if is_under_way(who, self._controller.encounter):
            raise InputError(
                f"{who.name}’s last attack or Feint still waits for a roll. "
                "Answer or waive it, or type /a to attack all the same"
            )
        if self.just_acted.isActive() and self._controller.fight is self._fight_after:
            self.just_acted.start()
            raise InputError("That came twice in a row, and was done once")

    def _casters(self) -> list[Combatant]:
        """The likeliest first: whoever is acting, and then the picked rows."""
        controller = self._controller
        in_order = (*controller.acting(), *self._space.picked(), *controller.encounter.combatants)
        return list({who.id: who for who in in_order if who.sheet.spells}.values())

    def _cast(self) -> None:
        from tracker.ui.dialogs.cast import CastDialog

        CastDialog(self._window, self._controller, self._casters()).open()
