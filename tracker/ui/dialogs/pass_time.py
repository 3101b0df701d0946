"""Passing time, which asks once whether to roll for the players."""

from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.fight.passing_time import MAX_SECONDS, PassTime
from tracker.model.encounter import Encounter
from tracker.rules.bleeding import bleeding_checks
from tracker.text import MINUTE, duration, first_few
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.dialogs.effect import UNITS, in_largest_unit
from tracker.ui.widgets.basic import Card, Label, row
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import Choice, Tick, blaming, whole_number
from tracker.ui.widgets.keys import native

_NAMES_SHOWN = 5


class PassTimeDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, controller, "Pass time", "Pass")
        form, encounter = self.form, controller.encounter
        self.amount = form.number("amount", "How long", width=80)
        self.unit = form.add("unit", Choice("Unit of time", UNITS))
        resting = form.add("resting", Tick("Everyone rests, and so heals and regains FP"))
        roll = form.add("roll_for_party", Tick("Roll for the players too"))
        amount, unit = in_largest_unit(encounter.seconds_pending or MINUTE)
        form.load([("amount", amount), ("unit", unit), ("resting", not encounter.round)])
        advice = "Foes and allies roll by themselves. If the players make their own rolls, time "
        advice += "stops each time that one is due."
        if encounter.seconds_pending:
            advice += f" Last time it stopped with {duration(encounter.seconds_pending)} to go."
        if encounter.round:
            advice += (
                "\n\nThe fight is still running, so pain stays. Fight > End the fight lifts it."
            )
        risk = self.risk = Label(_at_risk(encounter), "alarm", wrap=True)
        card = Card(row(self.amount, self.unit, 1), resting, roll, risk)
        card.fill(Label(advice, "muted", wrap=True), 1)
        self.lay_out(headline("Pass time"), card)
        risk.setVisible(bool(risk.text()))
        self.fit(500)
        self.amount.selectAll()

    def action(self) -> PassTime:
        seconds = (whole_number(self.amount) or 0) * self.unit.value()
        with blaming(self.amount):
            if not 1 <= seconds <= MAX_SECONDS:
                raise InputError(f"Pass from 1 second to {duration(MAX_SECONDS)}")
        return self.form.build(PassTime, seconds=seconds)

    def preview(self) -> None:
        self.action()

    def commit(self) -> None:
        super().commit()
        if left := self.controller.encounter.seconds_pending:
            self.controller.notified.emit(
                native("Time stopped for the players' rolls. Ctrl+T then passes ")
                + f"{duration(left)} more"
            )


def _at_risk(encounter: Encounter) -> str:
    """A line for each thing that time makes worse."""
    names: dict[str, list[str]] = {"dying": [], "bleeding": [], "poisoned": [], "burning": []}
    for who in encounter.combatants:
        cycles = [one.cycle for one in who.effects if one.cycle]
        risks = {"burning" if cycle.is_flames else "poisoned": True for cycle in cycles}
        risks |= {"dying": bool(who.dying), "bleeding": bool(bleeding_checks(who, encounter.rules))}
        for risk, holds in risks.items():
            if holds and not who.is_dead:
                names[risk].append(who.name)
    return "\n".join(
        f"Still {risk}: {first_few(some, _NAMES_SHOWN)}." for risk, some in names.items() if some
    )
