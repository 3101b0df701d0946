"""The commands for the picked rows. A dialog is imported only when it is first opened."""

from functools import partial

from tracker.fight.roster import Remove, Reorder
from tracker.fight.turns import GiveTurn
from tracker.model.conditions import Condition
from tracker.ui.commands import Command
from tracker.ui.hit.opening import open_hit, open_hits
from tracker.ui.menus.fight import giving
from tracker.ui.workspace import Workspace


def combatant_commands(space: Workspace) -> list[Command]:
    window, controller, picked = space.window, space.controller, space.picked

    def ids() -> tuple[str, ...]:
        return tuple(who.id for who in picked())

    def add() -> None:
        from tracker.ui.dialogs.add import AddDialog

        AddDialog(window, controller).open()

    def browse() -> None:
        from tracker.ui.library.dialog import LibraryDialog

        LibraryDialog(window, controller).open()

    def edit() -> None:
        from tracker.ui.edit_together import edit_sheets

        edit_sheets(window, controller, picked())

    def shift(rows: int) -> None:
        order = [who.id for who in controller.encounter.combatants]
        others = [one for one in order if one not in ids()]
        before = next(iter(others[max(0, order.index(ids()[0]) + rows) :]), None)
        controller.submit(Reorder(combatants=ids(), before=before))

    # fmt: off
    return [
        Command("add", "Add…", "F4 or Ctrl+F", add),
        Command("library", "Library…", "Ctrl+Shift+L", browse),
        Command("hit", "Hit…", "F2 or Alt+D", lambda: open_hit(window, controller, ids()[0]),
                whom=picked),
        Command("hits", "Several hits…", "Ctrl+B",
                lambda: open_hits(window, controller, ids()),
                lambda: controller.encounter.combatants),
        Command("edit_sheet", "Edit sheet…", "Ctrl+E", edit, whom=picked),
        Command("give_turn", "Give the turn to this row", "F7 or Alt+Shift+G",
                lambda: controller.submit(GiveTurn(combatant=ids()[0])), whom=picked),
        giving(space, "reserve", "Keep in reserve", Condition.IN_RESERVE, picked),
        Command("earlier", "Move up", "Ctrl+Up", partial(shift, -1), whom=picked),
        Command("later", "Move down", "Ctrl+Down", partial(shift, 1), whom=picked),
        Command("remove", "Remove", "Ctrl+Del or Alt+Shift+X",
                lambda: controller.submit(Remove(combatants=ids())), whom=picked),
    ]
    # fmt: on
