"""The menu of spans of time to pass, under the names of those whom time makes worse."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.fight.passing_time import PassTime
from tracker.model.encounter import Encounter
from tracker.rules.bleeding import bleeding_checks
from tracker.text import DAY, HOUR, MINUTE, duration, first_few
from tracker.ui.widgets.basic import literal
from tracker.ui.workspace import Workspace

_SPANS = (10, MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 7 * DAY)
_NAMES_SHOWN = 5


class PassTimeMenu(QMenu):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space = space
        self._ticks = {"resting": True, "roll_for_party": False}
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        encounter = self._space.controller.encounter
        self.clear()
        for line in _at_risk(encounter):
            self.addAction(literal(line)).setEnabled(False)
        if left := encounter.seconds_pending:
            self.addAction(f"The remaining {duration(left)}", partial(self._pass, left))
        self.addSeparator()
        for seconds in _SPANS:
            self.addAction(duration(seconds), partial(self._pass, seconds))
        self.addAction("Another time…", partial(self._space.line_wanted.emit, "/time "))
        self.addSeparator()
        labels = {"resting": "Everyone rests", "roll_for_party": "Roll for the players too"}
        for field, label in labels.items():
            tick = self.addAction(label)
            tick.setCheckable(True)
            tick.setChecked(self._ticks[field])
            tick.toggled.connect(partial(self._ticks.__setitem__, field))

    def _pass(self, seconds: int) -> None:
        controller = self._space.controller
        self._space.commands.attempt(
            lambda: controller.submit(PassTime(seconds=seconds).but(**self._ticks))
        )
        if left := controller.encounter.seconds_pending:
            controller.notified.emit(
                f"Time stopped for the players’ rolls, with {duration(left)} still to pass"
            )


def _at_risk(encounter: Encounter) -> list[str]:
    """A line for each thing that time makes worse."""
    names: dict[str, list[str]] = {"dying": [], "bleeding": [], "poisoned": [], "burning": []}
    for who in encounter.combatants:
        cycles = [one.cycle for one in who.effects if one.cycle]
        risks = {"burning" if cycle.is_flames else "poisoned": True for cycle in cycles}
        risks |= {"dying": bool(who.dying), "bleeding": bool(bleeding_checks(who, encounter.rules))}
        for risk, holds in risks.items():
            if holds and not who.is_dead:
                names[risk].append(who.name)
    return [
        f"Still {risk}: {first_few(some, _NAMES_SHOWN)}" for risk, some in names.items() if some
    ]
