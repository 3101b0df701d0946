"""The Library, View and Help menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.storage.settings import ZOOM_RANGE
from tracker.ui.commands import Command
from tracker.ui.controller import Controller
from tracker.ui.panels.wounds import WoundPanel
from tracker.ui.widgets.keys import native

_THEMES = ("system", "light", "dark")
_ZOOM_STEP = 10


def library_menu(window: QWidget, controller: Controller) -> list[Command]:
    def browse() -> None:
        from tracker.ui.library.dialog import LibraryDialog

        LibraryDialog(window, controller).open()

    def bring(folder: bool) -> None:
        from tracker.ui.library.review import choose_and_import

        choose_and_import(window, controller, folder)

    return [
        Command("library", "Library…", "Ctrl+Shift+L", browse),
        Command("import", "Import files…", "Ctrl+I", partial(bring, folder=False)),
        Command("import_folder", "Import a folder…", "Ctrl+Shift+I", partial(bring, folder=True)),
    ]


def help_menu(window: QWidget, key_reference: Callable[[], str]) -> list[Command]:
    def read(title: str, markdown: str) -> None:
        from tracker.ui.dialogs.reading import ReadingDialog

        ReadingDialog(window, title, markdown).show()

    def about() -> None:
        from tracker.ui.dialogs.reading import about_page

        read("About", about_page())

    return [
        Command("keys", "Keys", "F1 or Ctrl+/", lambda: read("Keys", native(key_reference()))),
        Command("about", "About", "Shift+F1 or Alt+Shift+A", about),
    ]


def view_menu(
    window: QWidget,
    controller: Controller,
    set_compact: Callable[[bool], None],
    rebuild: Callable[[], None],
    panel: Callable[[], WoundPanel],
    show_card: Callable[[bool], None],
) -> list[Command | None]:
    settings = controller.store.settings

    def show_players_window() -> None:
        from tracker.ui.dialogs.players import PlayersWindow

        shown = [one for one in window.findChildren(PlayersWindow) if one.isVisible()]
        players = shown[0] if shown else PlayersWindow(window, controller)
        players.show()
        players.raise_()

    def shows_stats() -> bool:
        return panel().shows_stats

    def toggle_stats() -> None:
        panel().show_stats(not shows_stats())

    def is_compact() -> bool:
        return settings.value.compact_rows

    def toggle_compact() -> None:
        set_compact(compact := not is_compact())
        settings.update(lambda old: old.but(compact_rows=compact))

    def shows_card() -> bool:
        return settings.value.shows_turn_card

    def toggle_card() -> None:
        show_card(shown := not shows_card())
        settings.update(lambda old: old.but(shows_turn_card=shown))

    def restyle(**changes: object) -> None:
        try:
            settings.update(lambda old: old.but(**changes))
        finally:
            # The change holds for now even if it cannot be stored.
            rebuild()

    def zoom(step: int) -> None:
        least, most = ZOOM_RANGE
        restyle(zoom_percent=max(least, min(settings.value.zoom_percent + step, most)))

    def next_theme() -> None:
        restyle(theme=_THEMES[(_THEMES.index(settings.value.theme) + 1) % len(_THEMES)])

    return [
        Command("turn_card", "Turn card", "Ctrl+Shift+K", toggle_card, checked=shows_card),
        Command(
            "stats",
            "Stats in place of wounds",
            "F12 or Alt+Shift+S",
            toggle_stats,
            checked=shows_stats,
        ),
        Command("players", "Players' window", "Ctrl+Shift+P", show_players_window),
        None,
        Command("compact", "Compact rows", "Ctrl+Shift+R", toggle_compact, checked=is_compact),
        Command("larger", "Larger text", "Ctrl++ or Ctrl+=", partial(zoom, _ZOOM_STEP)),
        Command("smaller", "Smaller text", "Ctrl+-", partial(zoom, -_ZOOM_STEP)),
        Command("theme", "Next theme: system, light, dark", "Ctrl+Shift+D", next_theme),
    ]
