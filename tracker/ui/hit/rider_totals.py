"""A field for the table's total of each follow-up or linked part that has dice."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from tracker.describe import carried_report
from tracker.dice.damage import Rider
from tracker.model.hit import Hit
from tracker.rules.hit import HitResult
from tracker.text import capital
from tracker.ui.widgets.basic import ElidedLabel, holder, row
from tracker.ui.widgets.forms import NumberField, whole_number


class RiderTotals(QWidget):
    changed = Signal()

    def __init__(self, layout: QBoxLayout, after: QWidget) -> None:
        """Tab reaches the first field from `after`."""
        super().__init__()
        self._layout, self._after = layout, after
        self._riders: Sequence[Rider] = ()
        # One of each for every rider that there has been; those not needed are hidden.
        self.fields: list[NumberField] = []
        self._labels: list[ElidedLabel] = []
        self._lines: list[QWidget] = []
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.hide()

    def offer(self, riders: Sequence[Rider]) -> None:
        """A total stays for as long as its rider does."""
        while len(self.fields) < len(riders):
            self._add_line()
        for index, (field, line) in enumerate(zip(self.fields, self._lines, strict=True)):
            rider = riders[index] if index < len(riders) else None
            if rider not in self._riders[index : index + 1]:
                with QSignalBlocker(field):
                    field.clear()
            line.setVisible(rider is not None and _takes_a_total(rider))
            if rider:
                field.setAccessibleName(f"The table's total for the {rider}")
                self._labels[index].set_text(capital(str(rider)))
        self._riders = riders
        self.setVisible(any(map(_takes_a_total, riders)))
        earlier = self._after
        for field in self.fields:
            if field.window() is earlier.window():
                self.setTabOrder(earlier, field)
            earlier = field

    def load(self, hit: Hit) -> None:
        self.offer(hit.damage.at_st(hit.attacker_st or 10).riders)
        with QSignalBlocker(self):
            self.clear()
            for field, total in zip(self.fields, hit.carried_rolls, strict=False):
                field.set_value(total)

    def clear(self) -> None:
        for field in self.fields:
            field.clear()

    def mark(self) -> None:
        for field in self.fields:
            field.mark(bool(field.value()))

    def totals(self) -> tuple[int | None, ...]:
        totals = [whole_number(field) for field in self.fields[: len(self._riders)]]
        while totals and totals[-1] is None:
            totals.pop()
        return tuple(totals)

    def show_result(self, carrier: HitResult) -> None:
        """House rules and armor dice can make the dice to roll other than those written."""
        for label, part in zip(self._labels, carried_report.parts(carrier), strict=False):
            dice = part.result and part.result.prepared.to_roll
            if dice and dice != part.rider.damage.amount:
                label.set_text(f"Roll {dice} for the {part.rider}")

    def _add_line(self) -> None:
        field, label = NumberField("", "total", width=52), ElidedLabel()
        field.textChanged.connect(self.changed)
        line = holder(row(field, label))
        self._layout.addWidget(line)
        self.fields.append(field)
        self._labels.append(label)
        self._lines.append(line)


def _takes_a_total(rider: Rider) -> bool:
    return not (rider.damage.amount.is_flat or rider.is_poison)
