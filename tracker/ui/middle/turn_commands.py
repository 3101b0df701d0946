"""The turn card's commands, and a command for each maneuver that has no typed one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tracker.entry.attack_options import Option
from tracker.entry.commands import COMMANDS
from tracker.entry.turn_choice import Offer, plain_maneuvers
from tracker.model.combatant import Combatant
from tracker.model.moves import Move, Tab
from tracker.ui.commands import Command

if TYPE_CHECKING:
    from tracker.ui.middle.turn_card import TurnCard


def turn_commands(card: "TurnCard", acting: Callable[[], list[Combatant]]) -> list[Command]:
    def doing(name: str, move: Move, keys: str = "") -> Command:
        def offer() -> Offer | None:
            return next((one for one in card.offers if one.move is move), None)

        return Command(
            name, move.rule.name, keys, lambda: card.do(offer()), offer, whom=acting, repeats=False
        )

    def ticking(move: Move) -> Command:
        run, label = partial(card.options.toggle, Option("move", move)), f"Choose {move.rule.name}"
        return Command(f"move_{move}", label, "", run, whom=acting)

    # fmt: off
    return [
        Command("attack", "Attack, or do what else is picked on the card",
                "Ctrl+Return or Ctrl+Enter", card.do, whom=acting, repeats=False),
        Command("attack_below", "Pick the card's row below", "Alt+Down", lambda: card.step(1),
                whom=acting),
        Command("attack_above", "Pick the card's row above", "Alt+Up", lambda: card.step(-1),
                whom=acting),
        doing("aim", Move.AIM, "Ctrl+Shift+A"),
        *(doing(f"move_{move}", move) for move in plain_maneuvers() if move not in COMMANDS),
        *(ticking(move) for move in Move if move.rule.tab is Tab.ATTACK and move.rule.word),
    ]
    # fmt: on
