"""The commands that only show something. A dialog is imported only when it is first opened."""

from collections.abc import Callable
from functools import partial

from tracker.storage.settings import ZOOM_RANGE
from tracker.ui.commands import Command
from tracker.ui.menus.bar import key_reference
from tracker.ui.widgets.keys import native
from tracker.ui.workspace import Workspace

_THEMES = {"system": "Theme of the system", "light": "Light theme", "dark": "Dark theme"}
_ZOOM_STEP = 10


def view_commands(space: Workspace, restyle: Callable[[], None]) -> list[Command]:
    window, controller, settings = space.window, space.controller, space.controller.store.settings

    def players() -> None:
        from tracker.ui.dialogs.players import PlayersWindow

        shown = [one for one in window.findChildren(PlayersWindow) if one.isVisible()]
        screen = shown[0] if shown else PlayersWindow(window, controller)
        screen.show()
        screen.raise_()

    def triage() -> None:
        from tracker.ui.dialogs.triage import TriageDialog

        TriageDialog(window, controller).show()

    def compare() -> None:
        from tracker.ui.odds.comparison import ComparisonDialog

        ComparisonDialog(window, controller, next(iter(space.picked()), None)).show()

    def read(title: str) -> None:
        from tracker.ui.dialogs.reading import ReadingDialog, about_page

        page = native(key_reference(space.commands.all)) if title == "Keys" else about_page()
        ReadingDialog(window, title, page).show()

    def change(**changes: object) -> None:
        try:
            settings.update(lambda old: old.but(**changes))
        finally:
            # The change holds for now even if it cannot be stored.
            restyle()

    def zoom(step: int) -> None:
        least, most = ZOOM_RANGE
        change(zoom_percent=max(least, min(settings.value.zoom_percent + step, most)))

    def theme(name: str) -> Command:
        run = partial(change, theme=name)
        return Command(
            f"theme_{name}", _THEMES[name], "", run, checked=lambda: settings.value.theme == name
        )

    return [
        Command("players", "Players’ screen", "Ctrl+Shift+P", players),
        Command("triage", "Who is worst off", "", triage, lambda: controller.encounter.combatants),
        Command("compare", "Compare odds…", "", compare),
        Command("larger", "Larger text", "Ctrl++ or Ctrl+=", partial(zoom, _ZOOM_STEP)),
        Command("smaller", "Smaller text", "Ctrl+-", partial(zoom, -_ZOOM_STEP)),
        *map(theme, _THEMES),
        Command("keys", "Keys", "F1 or Ctrl+/", partial(read, "Keys")),
        Command("about", "About", "", partial(read, "About")),
    ]
