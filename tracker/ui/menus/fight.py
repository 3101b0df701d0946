"""The commands for the fight as a whole. A dialog is imported only when it is first opened."""

from collections.abc import Callable, Iterable

from tracker.fight.direct_edits import SetState, bring_in_reserves, next_wave
from tracker.fight.turns import EndFight, NextTurn
from tracker.model.combatant import Combatant, Side
from tracker.model.conditions import Condition
from tracker.rules.status import why_out
from tracker.ui.commands import Command
from tracker.ui.workspace import Workspace


def fight_commands(space: Workspace) -> list[Command]:
    controller, submit = space.controller, space.controller.submit

    def anyone() -> bool:
        return bool(controller.encounter.combatants)

    def fighting(*sides: Side) -> Iterable[Combatant]:
        on_the_side = (who for who in controller.encounter.combatants if who.side in sides)
        return (who for who in on_the_side if not why_out(who, controller.encounter.rules))

    def reserves() -> list[Combatant]:
        return next_wave(controller.encounter.combatants)

    def any_roll() -> None:
        from tracker.ui.dialogs.any_roll import AnyRollDialog

        AnyRollDialog(space.window, controller, space.picked()).open()

    def house_rules() -> None:
        from tracker.ui.dialogs.house_rules import HouseRulesDialog

        HouseRulesDialog(space.window, controller).open()

    # fmt: off
    return [
        Command("undo", "Undo", "Ctrl+Z", controller.undo, lambda: controller.playing.undo_name),
        Command("redo", "Redo", "Ctrl+Y or Ctrl+Shift+Z", controller.redo,
                lambda: controller.playing.redo_name),
        Command("next_turn", "Next turn", "F5 or Alt+Shift+N", lambda: submit(NextTurn()), anyone),
        Command("wait", "Wait", "F6 or Alt+Shift+W", lambda: submit(NextTurn(wait=True)),
                whom=controller.acting),
        Command("any_roll", "Call for a roll…", "Ctrl+D", any_roll, whom=space.picked),
        giving(space, "surprise_foes", "Surprise the foes", Condition.SURPRISED,
               lambda: fighting(Side.FOE)),
        giving(space, "surprise_party", "Surprise the party and allies", Condition.SURPRISED,
               lambda: fighting(Side.PARTY, Side.ALLY)),
        Command("reinforce", "Bring in the reserves", "Ctrl+G",
                lambda: submit(bring_in_reserves(reserves())), whom=reserves),
        Command("end_fight", "End the fight", "Ctrl+Shift+E", lambda: submit(EndFight()), anyone),
        Command("house_rules", "House rules…", "F9 or Ctrl+,", house_rules),
    ]
    # fmt: on


def giving(
    space: Workspace,
    name: str,
    label: str,
    state: Condition,
    among: Callable[[], Iterable[Combatant]],
) -> Command:
    """`among` may yield them one by one, since the first is enough to enable the command."""

    def whom() -> Iterable[Combatant]:
        return (who for who in among() if not who.is_(state))

    def run() -> None:
        ids = tuple(who.id for who in whom())
        space.controller.submit(SetState(combatants=ids, gain=frozenset({state})))

    return Command(name, label, "", run, whom=whom)
