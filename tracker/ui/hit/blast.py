"""One explosion, with a distance for each target."""

import contextlib
from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.dice.damage import DamageType, Tag
from tracker.dice.expression import Dice
from tracker.dice.parser import read_damage
from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.strike import Blow, Strike
from tracker.model.hit import Hit
from tracker.rules.preparation import prepare_hit
from tracker.ui.controller import Controller
from tracker.ui.hit.burst import Outcome
from tracker.ui.hit.strike_dialog import StrikeDialog
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, ElidedLabel, Label, button, row, scrolling
from tracker.ui.widgets.forms import Field, Form, NumberField, blaming, whole_number


class BlastDialog(StrikeDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, start: Strike | None = None
    ) -> None:
        super().__init__(parent, controller, "Blast", None, start)
        self.damage = self.form.add("damage", Field("Damage", "8d cr", width=150))
        self.total = self.form.add("total", NumberField("The table's total", "total", width=64))
        self.instruction = Label(bold=True)
        self._was = {blow.target: blow.hit for blow in self.first_blows}
        self.distances = {target: Form(self) for target in self.names}
        self.outcomes = {target: Outcome() for target in self.names}
        grid = QGridLayout()
        for line, (target, form) in enumerate(self.distances.items()):
            name = ElidedLabel(self.names[target])
            name.setFixedWidth(theme.px(200))
            field = form.number("distance", f"Yards to {self.names[target]}", "yards", 56)
            field.set_value(self._was[target].distance if target in self._was else None)
            form.changed.connect(self.refresh)
            for place, widget in enumerate((name, field, self.outcomes[target])):
                grid.addWidget(widget, line, place)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(len(self.names), 1)
        grid.setVerticalSpacing(3)
        if start:
            first = self.first_blows[0].hit
            self.form.load([("damage", first.damage), ("total", first.roll)])
        roll = button("&Roll", self._roll)
        self.offer_attacks()
        self.attacker.activated.connect(self.offer_attacks)
        self.attack.activated.connect(self._attack_picked)
        by = row(Label("By"), self.attacker, Label("with"), self.attack, 1)
        top = row(self.damage, self.total, roll, self.instruction, 1)
        hint = Label("Give the yards to each one caught in it; 0 is a direct hit.", "muted")
        self.lay_out(by, top, hint, Card(scrolling(grid)))
        self.fit(820, 540)
        self.damage.setFocus()

    def blows(self) -> list[Blow]:
        damage, roll = self._damage(), whole_number(self.total)
        blows = []
        for target, form in self.distances.items():
            if form.values():
                was = dict(self._was.get(target, ())) | form.values()
                changes = {"damage": damage, "roll": roll, "attacker_st": self.striker_st}
                blows.append(Blow(target=target, hit=form.build(Hit, **(was | changes))))
        if not blows:
            raise InputError("Give a distance for at least one target")
        return blows

    def preview(self) -> None:
        for outcome in self.outcomes.values():
            outcome.show_result(None)
        self.instruction.clear()
        if dice := self._to_roll():
            self.instruction.setText(f"Roll {dice}, once for all")
        elif self.total.value():
            raise InputError("That damage is not dice, so it takes no total")
        for result in self.strike().preview(self.encounter):
            self.outcomes[result.prepared.target.id].show_result(result)

    def _attack_picked(self) -> None:
        if attack := self.attack.value():
            self.damage.setText(attack.damage)
            self.total.clear()

    def _damage(self) -> str:
        if not self.damage.value():
            raise InputError("Type the blast's damage, such as 8d cr")
        with blaming(self.damage):
            read = read_damage(self.damage.text(), self.striker_st)
        kind = read.type or DamageType.CRUSHING
        return replace(read, type=kind, tags=read.tags | {Tag.EXPLOSION}).written()

    def _to_roll(self) -> Dice | None:
        hit = Hit(damage=self._damage(), attacker_st=self.striker_st)
        return prepare_hit(
            self.encounter.combatants[0], hit, self.encounter.rules, Roller()
        ).to_roll

    def _roll(self) -> None:
        with contextlib.suppress(InputError):
            if dice := self._to_roll():
                self.total.set_value(Roller().roll(dice, "damage"))
