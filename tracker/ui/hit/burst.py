"""Several hits, each with its own target, damage and location, as one step."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.dice.parser import parse_damage
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.strike import Blow, Strike
from tracker.model.attack import Attack
from tracker.model.body import LARGE_AREA
from tracker.model.encounter import Encounter
from tracker.model.hit import BLANK_HIT, Hit
from tracker.rules.anatomy import places_to_hit, random_location
from tracker.rules.armament import damage_of
from tracker.ui.controller import Controller
from tracker.ui.hit.outcome import Outcome
from tracker.ui.hit.rider_totals import RiderTotals
from tracker.ui.hit.strike_dialog import StrikeDialog
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import (
    Card,
    Label,
    button,
    column,
    row,
    scrolling,
)
from tracker.ui.widgets.cells import STRETCH
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import (
    Choice,
    Field,
    NumberField,
    Tick,
    blaming,
    column_headings,
    whole_number,
)

_FIRST_ROWS = 3
_COLUMNS = {"Target": 150, "Damage": 160, "Total": 52, "Location": 110, "Result": STRETCH}


class BurstRow(QWidget):
    changed = Signal()

    def __init__(self, encounter: Encounter, names: dict[str, str], blow: Blow) -> None:
        super().__init__()
        self._encounter, self._hit = encounter, blow.hit
        self.target, self.location = Choice("Target", names), Choice("Location")
        self.damage = Field("Damage", "damage", width=_COLUMNS["Damage"])
        self.total = NumberField("The table's total", "total", width=_COLUMNS["Total"])
        self.riders = RiderTotals(row(), after=self.total)
        self.riders.changed.connect(self.changed)
        self.outcome = Outcome(on_two_lines=True)
        self.target.setFixedWidth(theme.px(_COLUMNS["Target"]))
        self.location.setFixedWidth(theme.px(_COLUMNS["Location"]))
        self.target.set_value(blow.target)
        self._offer_locations()
        self.location.set_value(blow.hit.location or _usual_place(blow.hit))
        self.damage.setText("" if blow.hit is BLANK_HIT else str(blow.hit.damage))
        self.total.set_value(blow.hit.roll)
        line = row(self.target, self.damage, self.total, self.location, self.outcome)
        line.setStretch(4, 1)
        self.riders.setContentsMargins(theme.px(_COLUMNS["Target"]) + line.spacing(), 0, 0, 0)
        layout = column(line, self.riders, spacing=3)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        if blow.hit.carried_rolls:
            self.riders.load(blow.hit)
        self.target.currentIndexChanged.connect(self._offer_locations)
        for choice in (self.target, self.location):
            choice.currentIndexChanged.connect(self.changed)
        for field in (self.damage, self.total):
            field.textChanged.connect(self.changed)

    def hit(self, gun: bool, st: int | None) -> Hit:
        with blaming(self.damage):
            damage = parse_damage(self.damage.text(), st)
        self.riders.offer(damage.riders)
        roll, place = whole_number(self.total), self.location.value()
        with blaming(self.total):
            if roll is not None and damage.amount.is_flat:
                raise InputError(f"{damage} is not dice, so it takes no total")
        hit = self._hit.but(damage=self.damage.text().strip(), roll=roll, location=place, gun=gun)
        # No control shows the area here, so it must not outlive the location that it came with.
        area = hit.area if place == self._hit.location else None
        return hit.but(area=area, carried_rolls=self.riders.totals())

    def roll_location(self) -> None:
        target = self._encounter.find(self.target.value())
        self.location.set_value(random_location(target, Roller())[1].id)

    def _offer_locations(self) -> None:
        self.location.set_options(places_to_hit(self._encounter.find(self.target.value())))


class BurstDialog(StrikeDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, target_id: str, start: Strike | None = None
    ) -> None:
        super().__init__(parent, controller, "Burst", target_id, start)
        usual = min(self.offer_attacks(), key=self._unsuited, default=None)
        first = BLANK_HIT.but(damage=usual.damage, gun=usual.gun) if usual else BLANK_HIT
        if not start:
            self.attack.set_value(usual)
        self.attacker.activated.connect(self.offer_attacks)
        self.attacker.activated.connect(self.refresh)
        self.attack.activated.connect(self._attack_picked)
        blows = self.first_blows or [Blow(target=target_id, hit=first)] * _FIRST_ROWS
        self.gun = self.form.add("gun", Tick("Gun"))
        self.form.load([("gun", blows[0].hit.gun)])
        self.rows: list[BurstRow] = []
        self._list = column(1)
        for blow in blows:
            self._add(blow)
        self._first_text = self.rows[0].damage.text()
        self.rows[0].damage.textEdited.connect(self._follow_the_first)
        more = button("&Add a hit", self._add_another)
        scatter = button("&Random locations", self._roll_locations)
        hint = Label("A line without damage is a miss.", "muted")
        top = row(headline("Burst", wrap=False), Label("by"), *self.by_whom, self.gun, 1)
        hits = Card(column_headings(_COLUMNS), scrolling(self._list), row(more, scatter, 1, hint))
        self.lay_out(top, hits)
        self.fit(1000, 390)
        damage = damage_of(self.striker, usual) if self.striker and usual and not start else None
        is_to_be_rolled = damage and not damage.amount.is_flat
        (self.rows[0].total if is_to_be_rolled else self.rows[0].damage).setFocus()

    def blows(self) -> list[Blow]:
        for line in self.rows:
            with blaming(line.total):
                if line.total.value() and not line.damage.value():
                    raise InputError("A total needs its damage: type that, or delete the total")
        if not self._filled():
            raise InputError("Type each hit's damage, such as 8 pi or 2d+2 pi")
        lines = self._filled()
        hits = self.dealt([line.hit(self.gun.value(), self.striker_st) for line in lines])
        return [
            Blow(target=line.target.value(), hit=hit) for line, hit in zip(lines, hits, strict=True)
        ]

    def preview(self) -> None:
        for line in self.rows:
            line.outcome.show_result(None)
            if not line.damage.value():
                line.riders.offer(())
        # What has yet to be typed is no fault until the burst is applied.
        results = self.results() if self._filled() else []
        for line, result in zip(self._filled(), results, strict=True):
            line.outcome.show_result(result)
            line.riders.show_result(result)

    def _unsuited(self, attack: Attack) -> tuple[bool, bool]:
        """An explosive is the least likely to make a burst, and a rapid weapon the most."""
        damage = damage_of(self.striker, attack) if self.striker else None
        return bool(damage and damage.is_explosion), attack.rate_of_fire * attack.pellets == 1

    def _filled(self) -> list[BurstRow]:
        return [line for line in self.rows if line.damage.value()]

    def _add(self, blow: Blow) -> None:
        line = BurstRow(self.encounter, self.names, blow)
        line.changed.connect(self.refresh)
        self._list.insertWidget(len(self.rows), line)
        self.rows.append(line)

    def _attack_picked(self) -> None:
        if attack := self.attack.value():
            self.gun.setChecked(attack.gun)
            self._first_text = str(attack.damage)
            for line in self._filled() or self.rows:
                line.damage.setText(self._first_text)
                line.total.clear()
                line.riders.clear()
        self.refresh()

    def _follow_the_first(self, text: str) -> None:
        """A burst is one weapon, so lines that have not been changed keep up with the first."""
        for line in self.rows[1:]:
            if line.damage.text() == self._first_text:
                line.damage.setText(text)
        self._first_text = text

    def _add_another(self) -> None:
        last = self.rows[-1]
        self._add(Blow(target=last.target.value(), hit=BLANK_HIT))
        self.rows[-1].damage.setText(last.damage.text())
        self.rows[-1].damage.setFocus()
        self.refresh()

    def _roll_locations(self) -> None:
        for line in self.rows:
            line.roll_location()


def _usual_place(hit: Hit) -> str | None:
    """Where a hit with no location lands. None is the first choice, the body's core."""
    return LARGE_AREA if hit.damage.is_explosion else None
