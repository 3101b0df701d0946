"""Bandaging, treating, stabilizing and healing."""

from PySide6.QtWidgets import QWidget

from tracker.describe.overview import summary
from tracker.errors import InputError
from tracker.fight.aftermath import GiveAid, Heal
from tracker.fight.history import perform
from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.roll import RollKind
from tracker.rules.systems import injury_system
from tracker.text import capital
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.widgets.basic import Card, Label
from tracker.ui.widgets.forms import Choice, captioned

_USUAL_SKILL = 12


class _CareDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, who: Combatant, verb: str) -> None:
        super().__init__(parent, controller, verb, verb)
        self.patient = who
        self.effect = Label(tone="muted", wrap=True)
        self.heading = Label(f"{verb} {who.name}", size=17, bold=True, wrap=True)

    def open_wounds(self) -> dict[Location, str]:
        """The worst first."""
        system = injury_system(self.controller.encounter.rules)
        graded = [
            (location, grade)
            for location, wound in self.patient.wounded()
            if (grade := system.wound_grade(self.patient, wound))
        ]
        graded.sort(key=lambda one: -(one[1].level or 0))
        return {location: f"{location.name}, {grade.label}" for location, grade in graded}


class AidDialog(_CareDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, who: Combatant, aid: RollKind
    ) -> None:
        super().__init__(parent, controller, who, capital(aid))
        self._aid, wounds = aid, self.open_wounds()
        options: dict[tuple[str, ...], str] = {(one.id,): label for one, label in wounds.items()}
        if aid is RollKind.BANDAGE:
            options = {key: label for key, label in options.items() if who.wound(key[0]).bleeding}
            if len(options) > 1:
                options = {sum(options, ()): "Every bleeding wound"} | options
        elif aid is RollKind.TREAT:
            options = dict(reversed(options.items()))
        else:
            options = {(who.sheet.body.core.id,): "The mortal wound"}
        self.wound = self.form.add("locations", Choice("Wound", options or {None: "None"}))
        skill = self.form.number("skill", "Surgery" if aid is RollKind.STABILIZE else "First Aid")
        self.form.load([("skill", _USUAL_SKILL)])
        self.lay_out(self.heading, Card(captioned(skill, self.wound), self.effect))
        self.fit(440, 220)
        skill.selectAll()

    def action(self) -> GiveAid:
        if not self.wound.value():
            raise InputError(f"{self.patient.name} has no wound to {self._aid}")
        return self.form.build(GiveAid, aid=self._aid, patient=self.patient.id)

    def preview(self) -> None:
        self.effect.clear()
        before = len(self.controller.encounter.rolls)
        owed = perform(self.controller.fight, self.action()).fight.state.rolls[before:]
        targets = ", ".join(f"vs {roll.target}" for roll in owed)
        self.effect.setText(f"This adds to the rolls owed: {targets}.")


class HealDialog(_CareDialog):
    def __init__(self, parent: QWidget, controller: Controller, who: Combatant) -> None:
        super().__init__(parent, controller, who, "Heal")
        options = {location.id: label for location, label in self.open_wounds().items()}
        hp = self.form.number("hp", "HP healed")
        wound = self.form.add(
            "location", Choice("Wound", options or {who.sheet.body.core.id: "None"})
        )
        self.form.load([("hp", 1)])
        self.lay_out(self.heading, Card(captioned(hp, wound), self.effect))
        self.fit(440, 220)
        hp.selectAll()

    def action(self) -> Heal:
        return self.form.build(Heal, patient=self.patient.id)

    def preview(self) -> None:
        self.effect.clear()
        state = perform(self.controller.fight, self.action()).fight.state
        self.effect.setText(f"Afterwards: {summary(state.find(self.patient.id), state.rules)}.")
