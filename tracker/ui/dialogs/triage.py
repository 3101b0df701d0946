"""Who is worst off, and when each wound will have healed."""

from PySide6.QtWidgets import QWidget

from tracker.describe.overview import loss_of_use
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules.bleeding import bleeding_checks
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.text import capital, duration
from tracker.ui.controller import Controller
from tracker.ui.widgets.basic import Card, Label, button, column, row
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row
from tracker.ui.widgets.dialog import Dialog

_COLUMNS = {
    "Who": 150,
    "Side": 52,
    "Location": 100,
    "Wound": 110,
    "Also": STRETCH,
    "Healed in": 160,
}


class TriageDialog(Dialog):
    """Stays open beside the window, and keeps up with it."""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Triage")
        self._controller = controller
        self.table = CellTable("Triage", _COLUMNS, row_height=24)
        self.remark = Label(tone="muted")
        self.setLayout(column(Card(self.table), row(self.remark, 1, button("Close", self.accept))))
        controller.changed.connect(self._refresh)
        self._refresh()
        self.fit(1000, 460)

    def _refresh(self) -> None:
        encounter = self._controller.encounter
        living = [who for who in encounter.combatants if not who.is_dead]
        living.sort(key=lambda who: _urgency(who, encounter.rules), reverse=True)
        rows = [line for who in living for line in _rows(who, encounter.rules)]
        self.table.show_rows(rows)
        is_rolled = any(map(injury_system(encounter.rules).rest_check, living))
        by_rolls = " Healing is rolled for, so these are averages." if is_rolled else ""
        self.remark.setText(
            f"The worst first; times are of rest.{by_rolls}" if rows else "No one alive is wounded."
        )


def _urgency(who: Combatant, rules: Switches) -> tuple[bool, int, int]:
    state = injury_system(rules).state(who)
    level = -99 if state is None or state.level is None else state.level
    return bool(who.dying), level, len(bleeding_checks(who, rules))


def _rows(who: Combatant, rules: Switches) -> list[Row]:
    """A row for the combatant as a whole, where there is something to say, and one a wound."""
    system = injury_system(rules)
    lines: list[tuple[str, Grade | None, list[str], int | None]] = []
    overall = [f"dying: rolls in {duration(who.dying.seconds)}"] if who.dying else []
    overall += [f"blood loss {who.blood_loss}"] if who.blood_loss else []
    if system.hp_left(who) is not None and (state := system.state(who)):
        overall.append(f"HP {system.measure(who)[0]}")
        lines.append(("In all", state, overall, system.seconds_to_heal(who, None)))
    elif overall:
        lines.append(("In all", None, overall, system.seconds_to_heal(who, None)))
    for location, wound in sorted(who.wounded(), key=lambda one: -(one[1].days + one[1].injury)):
        grade, loss = system.wound_grade(who, wound), loss_of_use(wound)
        bleeds = "bleeding" if wound.bleeding and bleeding_checks(who, rules) else ""
        seconds = max(system.seconds_to_heal(who, location) or 0, wound.lasting_seconds)
        if grade or loss:
            lines.append((location.name, grade, [bleeds, loss or "", wound.note], seconds))
    never = "once stabilized" if who.dying else "not by rest"
    return [
        (
            Cell("" if index else who.name, bold=True),
            Cell("" if index else who.side, tone="muted"),
            Cell(place),
            Cell(chips=[chip] if chip else []),
            Cell(capital(", ".join(filter(None, remarks)))),
            Cell(duration(wait) if wait else never),
        )
        for index, (place, chip, remarks, wait) in enumerate(lines)
    ]
