"""One explosion, with a distance for each target."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from tracker.describe import carried_report
from tracker.dice.damage import DamageType, Tag
from tracker.dice.expression import Dice
from tracker.dice.parser import read_damage
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.strike import Blow, Strike
from tracker.model.conditions import Condition
from tracker.model.exchange import Explosion
from tracker.model.hit import BLANK_HIT, Hit
from tracker.rules.armament import fp_cost
from tracker.rules.attack_plan import NoTypeError
from tracker.rules.preparation import prepare_hit
from tracker.text import capital
from tracker.ui.controller import Controller
from tracker.ui.hit.options_card import usual_cover
from tracker.ui.hit.outcome import Outcome
from tracker.ui.hit.rider_totals import RiderTotals
from tracker.ui.hit.strike_dialog import StrikeDialog
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import (
    Card,
    Label,
    NameLabel,
    button,
    heading,
    row,
    scrolling,
)
from tracker.ui.widgets.dialog import arrow_step, headline
from tracker.ui.widgets.forms import Field, Form, NumberField, blaming, whole_number


class BlastDialog(StrikeDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        start: Strike | None = None,
        picked: Sequence[str] = (),
        explosion: Explosion | None = None,
    ) -> None:
        """`explosion` fills the dialog from an attack that has been made and paid for."""
        super().__init__(parent, controller, "Blast", None, start)
        self.damage = self.form.add("damage", Field("Damage", "8d cr [2d]", width=220))
        self.total = self.form.add("total", NumberField("The table's total", "total", width=64))
        self.instruction = Label(bold=True)
        roll = button("&Roll", self._roll)
        # Tab goes from the total to the distances, and Enter there must not roll over it.
        roll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.riders = RiderTotals(row(), after=self.total)
        self._was = {blow.target: blow.hit for blow in self.first_blows}
        struck = self.encounter.get(explosion.struck if explosion else None)
        within_reach = [
            who.id
            for who in sorted(self.encounter.combatants, key=lambda who: who.id not in picked)
            if not (who is struck or who.is_dead or who.is_(Condition.IN_RESERVE))
        ]
        self.distances = {target: Form(self) for target in [*self._was, *within_reach]}
        self.outcomes = {target: Outcome() for target in self.distances}
        self.fragments = {target: Label(size=12, wrap=True) for target in self.distances}
        self._fragments_heading = heading("")
        grid = self._grid(picked)
        if start:
            first = self.first_blows[0].hit
            self.form.load([("damage", first.damage), ("total", first.roll)])
            # What was kept out of the first target may have been rolled for another.
            each = zip_longest(*(hit.carried_rolls for hit in self._was.values()))
            totals = [next((one for one in rolls if one is not None), None) for rolls in each]
            self.riders.load(first.but(carried_rolls=totals))
        self._paid_by = explosion.attacker if explosion else self._charged_nothing()
        self.offer_attacks()
        if explosion:
            self._load(explosion)
        self.attacker.activated.connect(self.offer_attacks)
        self.attacker.activated.connect(self.refresh)
        self.attack.activated.connect(self._attack_picked)
        self.riders.changed.connect(self.refresh)
        self.points.textEdited.connect(self.total.clear)
        top = row(Label("Damage"), self.damage, self.total, roll, self.instruction, 1)
        hint = Label("Give the yards to each one caught in it; 0 is a direct hit.", "muted")
        if struck:
            hint.setText(f"{struck.name} has taken it already. Give the yards to each other one.")
        by = row(headline("Blast", wrap=False), Label("by"), *self.by_whom, 1)
        self._area = scrolling(grid)
        damage = Card(top, self.riders)
        damage.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.lay_out(by, damage, Card(hint, self._area))
        # Tab runs down the distances, which every blast needs, before it comes to cover.
        forms = self.distances.values()
        for earlier, later in pairwise(
            form[name] for name in ("distance", "cover") for form in forms
        ):
            self.setTabOrder(earlier, later)
        self.fit(1040, 560)
        (next(iter(forms))["distance"] if explosion and forms else self.damage).setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (step := arrow_step(event)):
            return False
        for name in ("distance", "cover"):
            fields = [form[name] for form in self.distances.values()]
            if watched in fields:
                field = fields[max(0, min(fields.index(watched) + step, len(fields) - 1))]
                # As Tab would, so that typing replaces what it holds, even in the last row.
                field.clearFocus()
                field.setFocus(Qt.FocusReason.TabFocusReason)
                self._area.ensureWidgetVisible(field)
        return True

    def strike(self) -> Strike:
        strike = super().strike()
        return strike.but(fp_cost=0) if strike.attacker == self._paid_by else strike

    def blows(self) -> list[Blow]:
        shared = self._hit().model_dump(include={"damage", "attacker_st", "points", "bonuses"})
        shared |= {"roll": whole_number(self.total), "carried_rolls": self.riders.totals()}
        blows = []
        for target, form in self.distances.items():
            with blaming(form.field("distance")):
                if form["cover"].value() and not form["distance"].value():
                    raise InputError(f"Give the yards to {self.names[target]} as well as the cover")
            if form.values():
                hit = form.edit(self._was.get(target, BLANK_HIT), **shared)
                blows.append(Blow(target=target, hit=hit))
        if not blows:
            raise InputError("Give a distance for at least one target")
        return blows

    def preview(self) -> None:
        """What has yet to be typed is no fault until the blast is applied."""
        for target, outcome in self.outcomes.items():
            outcome.show_result(None)
            self.fragments[target].clear()
        self.instruction.clear()
        self._fragments_heading.clear()
        if not self.damage.value():
            return
        if dice := self._to_roll():
            self.instruction.setText(f"Roll {dice}, once for all")
        elif self.total.value():
            raise InputError("That damage is not dice, so it takes no total")
        if not any(form.values() for form in self.distances.values()):
            return
        for result in self.results():
            prepared = result.prepared
            self.outcomes[prepared.target.id].show_result(result)
            self.riders.show_result(result)
            self.fragments[prepared.target.id].setText(capital(carried_report.fragments(prepared)))
            if fragments := prepared.damage.carried.fragments:
                self._fragments_heading.setText(f"Fragments [{fragments}]")

    def _load(self, explosion: Explosion) -> None:
        hit = explosion.hit
        attacker = explosion.attacker if explosion.attacker in self.names else None
        self.form.load([("attacker", attacker), ("damage", hit.damage), ("total", hit.roll)])
        self.offer_attacks()
        self.attack.set_value(explosion.attack)
        self._energy.load([("points", hit.points)])

    def _charged_nothing(self) -> str | None:
        """The attacker of a blast that is being corrected, if an attack paid for it."""
        start = self._start
        if not (start and self.corrects and start.attack) or start.fp_cost:
            return None
        who = self.encounter.get(start.attacker)
        return who.id if who and fp_cost(who, start.attack, start.blows[0].hit.points) else None

    def _grid(self, picked: Sequence[str]) -> QGridLayout:
        grid = QGridLayout()
        headings = [
            *map(heading, ("Target", "Yards", "Cover DR", "Result")),
            self._fragments_heading,
        ]
        for place, title in enumerate(headings):
            grid.addWidget(title, 0, place)
        for line, (target, form) in enumerate(self.distances.items(), start=1):
            who = self.encounter.find(target)
            name = NameLabel(bold=target in picked)
            name.set_text(who.name)
            name.setFixedWidth(theme.px(150))
            yards = form.number("distance", f"Yards to {who.name}", "yards", 56)
            cover = form.number("cover", f"Cover DR of {who.name}", usual_cover(who), 56)
            yards.installEventFilter(self)
            cover.installEventFilter(self)
            form.load(self._was.get(target, ()))
            form.changed.connect(self.refresh)
            cells = (name, yards, cover, self.outcomes[target], self.fragments[target])
            for place, widget in enumerate(cells):
                grid.addWidget(widget, line, place)
        grid.setColumnStretch(3, 1)
        grid.setRowStretch(len(self.distances) + 1, 1)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(theme.px(10))
        return grid

    def _attack_picked(self) -> None:
        if attack := self.attack.value():
            self.damage.setText(str(attack.damage))
            self.total.clear()
            self.riders.clear()
        self.refresh()

    def _hit(self) -> Hit:
        if not self.damage.value():
            raise InputError("Type the blast's damage, such as 8d cr")
        with blaming(self.damage):
            read = read_damage(self.damage.text())
            read.at_st(self.striker_st)
            attack = self.attack.value()
            if not read.stated_type and attack and attack.damage == read:
                raise NoTypeError(attack)
        damage = replace(
            read.with_default_type(DamageType.CRUSHING), tags=read.tags | {Tag.EXPLOSION}
        )
        self.riders.offer(damage.at_st(self.striker_st).riders)
        return self.dealt([Hit(damage=damage)])[0]

    def _to_roll(self) -> Dice | None:
        anyone = self.encounter.combatants[0]
        return prepare_hit(anyone, self._hit(), self.encounter.rules, Roller()).to_roll

    def _roll(self) -> None:
        with contextlib.suppress(InputError):
            if dice := self._to_roll():
                self.total.set_value(Roller().roll(dice, "damage"))
