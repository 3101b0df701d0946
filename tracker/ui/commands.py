"""Each command is declared once. Its buttons, its menu entry and the `/` list come from that."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from tracker.errors import InputError
from tracker.model.combatant import Combatant
from tracker.ui.widgets.keys import sequences


class Command(NamedTuple):
    name: str
    label: str
    # Alternatives are parted by " or ". A function key needs one, since laptops hide those.
    keys: str
    run: Callable[[], object]
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    # Those whom it would change, where it is about particular combatants.
    whom: Callable[[], Iterable[Combatant]] | None = None
    # Or else what it would change, in words.
    about: Callable[[], str] | None = None
    # Whether holding its key down does it again and again.
    repeats: bool = True

    @property
    def is_enabled(self) -> bool:
        return bool(self.enabled()) and (self.whom is None or any(self.whom()))


class Commands:
    def __init__(
        self,
        owner: QObject,
        on_refusal: Callable[[str], None],
        applies: Callable[[Command], bool],
        before_each: Callable[[], None],
    ) -> None:
        self._owner, self._on_refusal = owner, on_refusal
        self._applies, self._before_each = applies, before_each
        self.all: list[Command] = []
        self.actions: dict[str, QAction] = {}

    def add(self, *commands: Command) -> None:
        self.all += map(self._where_it_applies, commands)
        self.actions |= {one.name: self._action(one) for one in commands}

    def pick(self, *names: str) -> list[QAction]:
        return [self.actions[name] for name in names]

    def refresh(self) -> None:
        for command in self.all:
            action = self.actions[command.name]
            action.setEnabled(command.is_enabled)
            if command.checked:
                action.setChecked(command.checked())

    def attempt(self, run: Callable[[], object]) -> None:
        """Run something that the GM asked for, and tell them if it is refused."""
        try:
            self._before_each()
            run()
        except InputError as error:
            self._on_refusal(str(error))

    def _where_it_applies(self, command: Command) -> Command:
        return command._replace(enabled=lambda: self._applies(command) and command.enabled())

    def _action(self, command: Command) -> QAction:
        action = QAction(command.label, self._owner)
        action.setShortcuts(sequences(command.keys))
        action.setAutoRepeat(command.repeats)
        action.setCheckable(command.checked is not None)

        def run() -> None:
            self.attempt(command.run)
            self.refresh()

        action.triggered.connect(run)
        return action
