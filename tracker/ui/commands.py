"""Each command is declared once; the menus, the buttons and the key reference come from that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from tracker.entry.commands import COMMANDS
from tracker.errors import InputError
from tracker.model.combatant import Combatant
from tracker.storage import bundled
from tracker.ui.widgets.keys import sequences


class Command(NamedTuple):
    name: str
    label: str
    # Alternatives are parted by " or ". A function key needs one, since laptops hide those.
    keys: str
    run: Callable[[], object]
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    # For a button, where the label is too long.
    short: str = ""
    # Those whom it would change, where it is about particular combatants.
    whom: Callable[[], Iterable[Combatant]] | None = None
    # Or else what it would change, in words.
    about: Callable[[], str] | None = None
    # Whether holding its key down does it again and again.
    repeats: bool = True

    @property
    def is_enabled(self) -> bool:
        return bool(self.enabled()) and (self.whom is None or any(self.whom()))


# None is a separator.
Menu = list[Command | None]
Menus = Mapping[str, Sequence[Command | QMenu | None]]


class Commands:
    def __init__(self, window: QMainWindow, on_refusal: Callable[[str], None]) -> None:
        self._window, self._on_refusal = window, on_refusal
        self._menus: Menus = {}
        self.actions: dict[str, QAction] = {}

    def install(self, menus: Menus) -> None:
        self._menus = menus
        for title, entries in menus.items():
            menu = self._window.menuBar().addMenu(title)
            for entry in entries:
                if entry is None:
                    menu.addSeparator()
                elif isinstance(entry, QMenu):
                    menu.addMenu(entry)
                else:
                    menu.addAction(self._action(entry))

    def pick(self, *names: str) -> list[QAction]:
        return [self.actions[name] for name in names]

    def refresh(self) -> None:
        for command in self.all():
            action = self.actions[command.name]
            action.setEnabled(command.is_enabled)
            if command.checked:
                action.setChecked(command.checked())

    def all(self) -> list[Command]:
        return [command for entries in self._menus.values() for command in _commands(entries)]

    def attempt(self, run: Callable[[], object]) -> None:
        """Run something that the GM asked for, and tell them if it is refused."""
        try:
            run()
        except InputError as error:
            self._on_refusal(str(error))

    def key_reference(self) -> str:
        lines = ["# Keys", "", bundled.text("entry_keys.md")]
        lines += ["| Type | What it does |", "|---|---|"]
        lines += [f"| `{one.usage}` | It {one.purpose}. |" for one in COMMANDS.values()]
        lines += ["", "## Menus", ""]
        lines += ["On macOS, Ctrl is ⌘ and Alt is ⌥."]
        for title, entries in self._menus.items():
            lines += ["", f"### {title.replace('&', '')}", "", "| Key | Command |", "|---|---|"]
            lines += [f"| **{one.keys}** | {one.label.rstrip('…')} |" for one in _commands(entries)]
        return "\n".join(lines) + "\n"

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.name] = QAction(command.label, self._window)
        action.setShortcuts(sequences(command.keys))
        action.setAutoRepeat(command.repeats)
        action.setIconText(command.short or command.label)
        action.setCheckable(command.checked is not None)

        def run() -> None:
            self.attempt(command.run)
            self.refresh()

        action.triggered.connect(run)
        return action


def _commands(entries: Iterable[Command | QMenu | None]) -> list[Command]:
    return [entry for entry in entries if isinstance(entry, Command)]
