"""The Attack menu, which works the turn card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from tracker.dice import rolling
from tracker.entry.context import Context
from tracker.entry.turn_choice import action_for, is_under_way
from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.model.answer import FoesRoll
from tracker.model.combatant import Combatant
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move, Tab
from tracker.rules.armament import attacks_of
from tracker.rules.attack_plan import NoRangeError
from tracker.rules.move_needs import why_not_open
from tracker.ui.commands import Command, Menu
from tracker.ui.controller import Controller
from tracker.ui.panels.turn_card import TurnCard

# A second press within this time is a slip: nobody has read the result of the first.
_SLIP_MILLISECONDS = 700


class AttackCommands:
    def __init__(
        self,
        window: QWidget,
        controller: Controller,
        chosen: Callable[[], list[Combatant]],
        card: Callable[[], TurnCard],
        typed_line: Callable[[], str | None],
    ) -> None:
        self._window, self._controller, self._chosen = window, controller, chosen
        self._card, self._typed_line = card, typed_line
        self.just_acted = QTimer(window, singleShot=True, interval=_SLIP_MILLISECONDS)
        self._fight_after: Fight | None = None

    # fmt: off
    def menu(self) -> Menu:
        card, acting = self._card, self._acting
        return [
            Command("attack", "Attack, or the card's other maneuver", "Ctrl+Return or Ctrl+Enter",
                    lambda: self._do(card().maneuver.value()), whom=acting, repeats=False),
            self._move(Move.AIM, "Ctrl+Shift+A"),
            self._move(Move.EVALUATE, "Ctrl+Shift+V"),
            self._move(Move.FEINT, "Ctrl+Shift+F"),
            self._move(Move.RELOAD, "Ctrl+Shift+J"),
            self._move(Move.READY, "Ctrl+Shift+Y"),
            None,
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
            None,
            Command("any_roll", "Any roll…", "Ctrl+D", self._any_roll, whom=self._chosen),
            None,
            self._foes_roll(None, "Foes' rolls wait for my dice", "Alt+1"),
            self._foes_roll("exchange", "Foes roll by themselves in an attack", "Alt+2"),
            self._foes_roll("all", "Foes roll all that they owe by themselves", "Alt+3"),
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

    def _foes_roll(self, choice: FoesRoll | None, label: str, keys: str) -> Command:
        settings = self._controller.store.settings

        def choose() -> None:
            settings.update(lambda old: old.but(foes_roll=choice))
            self._controller.notified.emit(f"From now on: {label[0].lower()}{label[1:]}.")

        def is_chosen() -> bool:
            return settings.value.foes_roll == choice

        return Command(f"foes_roll_{choice or 'never'}", label, keys, choose, checked=is_chosen)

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

    def _any_roll(self) -> None:
        from tracker.ui.dialogs.any_roll import AnyRollDialog

        AnyRollDialog(self._window, self._controller, self._chosen()).open()
