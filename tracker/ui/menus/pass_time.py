"""The menu of spans of time to pass, under the names of those whom time makes worse."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from tracker.fight.passing_time import PassTime
from tracker.fight.resting import a_night, a_rest, going_on, until_healed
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
        # The last state's rolls, and the answers gone on from, which Undo and Redo come back to.
        self._owed = space.controller.encounter.rolls
        self._gone_on_from: set[str] = set()
        self.aboutToShow.connect(self._fill)
        space.controller.changed.connect(self._follow)

    def _fill(self) -> None:
        encounter = self._space.controller.encounter
        self.clear()
        for line in _at_risk(encounter):
            self.addAction(literal(line)).setEnabled(False)
        if left := encounter.seconds_pending:
            self.addAction(f"The remaining {duration(left)}", partial(self._pass, left))
        self.addSeparator()
        for label, span in {
            "A rest": a_rest,
            "A night": a_night,
            "Until healed": until_healed,
        }.items():
            seconds = span(encounter)
            text = f"{label}\t{duration(seconds)}" if seconds else label
            self.addAction(text, partial(self._pass, seconds, resting=True)).setEnabled(seconds > 0)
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

    def _pass(self, seconds: int, **fields: bool) -> None:
        self._submit(PassTime(seconds=seconds).but(**self._ticks | fields))

    def _follow(self) -> None:
        fight = self._space.controller.fight
        was_owed, self._owed = self._owed, fight.state.rolls
        if was_owed and going_on(fight) and fight.done[-1].action.id not in self._gone_on_from:
            self._gone_on_from.add(fight.done[-1].action.id)
            # Once every view has seen the answer.
            QTimer.singleShot(0, self, self._go_on)

    def _go_on(self) -> None:
        if rest := going_on(self._space.controller.fight):
            self._submit(rest)

    def _submit(self, passing: PassTime) -> None:
        controller = self._space.controller
        self._space.commands.attempt(lambda: controller.submit(passing))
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
