"""Who is worst off, and when each wound will have healed."""

from itertools import groupby

from PySide6.QtWidgets import QWidget

from tracker.describe.triage import TriageLine, triage
from tracker.rules.injury import injury_system
from tracker.ui.controller import Controller
from tracker.ui.widgets.basic import Card, Label, button, column, row
from tracker.ui.widgets.cells import STRETCH, Cell, Row
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.wrapping_table import WrappingTable

_COLUMNS = {
    "Who": 160,
    "Side": 52,
    "Location": 90,
    "Wound": 180,
    "Healed in": 90,
    "Also": STRETCH,
}


class TriageDialog(Dialog):
    """Stays open beside the window, and keeps up with it."""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Triage")
        self._controller = controller
        self.table = WrappingTable("Triage", _COLUMNS, row_height=26)
        self.remark = Label(tone="muted", wrap=True)
        footer = row(self.remark, button("Close", self.accept))
        footer.setStretch(0, 1)
        self.setLayout(column(Card(self.table), footer))
        controller.changed.connect(self._refresh)
        self._refresh()
        self.fit(1000, 420)

    def _refresh(self) -> None:
        encounter = self._controller.encounter
        lines = triage(encounter)
        by_whom = groupby(lines, lambda line: line.who.id)
        self.table.show_rows(
            [_row(line, is_first=not n) for _, own in by_whom for n, line in enumerate(own)]
        )
        self.table.fit_column(list(_COLUMNS).index("Healed in"), _COLUMNS["Healed in"])
        remark = "The party first, and the worst first; times are of rest."
        if any(injury_system(encounter.rules).rest_check(line.who) for line in lines):
            remark += " Healing is rolled for, so these are averages."
        self.remark.setText(remark if lines else "No one alive is wounded.")


def _row(line: TriageLine, is_first: bool) -> Row:
    return (
        Cell(line.who.name if is_first else "", bold=True),
        Cell(line.who.side if is_first else "", tone="muted"),
        Cell(line.place),
        Cell(chips=[line.grade] if line.grade else []),
        Cell(line.healed_in),
        Cell(line.remarks),
    )
