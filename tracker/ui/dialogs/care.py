"""Bandaging, treating, stabilizing, healing and repairing, for one patient or several."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QWidget

from tracker.describe.overview import summary
from tracker.describe.rolls import roll_title, what_to_beat
from tracker.describe.verdict import grade_at
from tracker.fight.care import Aid, GiveAid, Heal, Repair, wounds_by_size
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.vocabulary import RollKind
from tracker.rules.injury import injury_system
from tracker.rules.status import why_out
from tracker.text import capital, few_names
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.widgets.basic import Card, Label
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import Choice, Field, captioned

_USUAL_SKILL = 12


class _CareDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, patients: Sequence[Combatant], verb: str
    ) -> None:
        super().__init__(parent, controller, verb, verb)
        self.patients = patients
        self.effect = Label(tone="muted", wrap=True)
        names = few_names([who.name for who in patients])
        self.heading = headline(f"{verb} {names}")

    def arrange(self, unnamed: str, *numbers: Field) -> None:
        """`unnamed` is the label of the choice that leaves the wound to the rules."""
        rules, who = self.controller.encounter.rules, self.patients[0]
        system = injury_system(rules)
        options: dict[str | None, str] = {None: unnamed}
        for location in wounds_by_size(who, system) if len(self.patients) == 1 else ():
            if grade := grade_at(who, location, rules):
                options[location.id] = f"{location.name}, {grade.label}"
        self.wound = self.form.add("location", Choice("Wound", options))
        self.lay_out(self.heading, Card(captioned(*numbers, self.wound), self.effect, 1))
        self.fit(480)
        for field in numbers:
            field.selectAll()

    def preview(self) -> None:
        self.effect.clear()
        after = self.foreseen()
        states = (
            f"{who.name}: {summary(after.find(who.id), after.rules)}" for who in self.patients
        )
        self.effect.setText(f"Afterwards, {'; '.join(states)}.")


class AidDialog(_CareDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, patients: Sequence[Combatant], aid: Aid
    ) -> None:
        super().__init__(parent, controller, patients, capital(aid))
        self._aid = aid
        name = "Surgery" if aid is RollKind.STABILIZE else "First Aid"
        skill = self.form.number("skill", name)
        best = max(_helpers(controller.encounter, patients[0], name), default=None)
        self.form.load([("skill", best[0] if best else _USUAL_SKILL)])
        self._who_helps = f"{best[1]} has {name} {best[0]}. " if best else ""
        self.arrange("Every one that it can help", skill)
        self.wound.setEnabled(aid is not RollKind.STABILIZE)

    def action(self) -> GiveAid:
        return self.form.build(GiveAid, aid=self._aid, patients=[who.id for who in self.patients])

    def preview(self) -> None:
        self.effect.clear()
        after = self.foreseen()
        owed = (
            (after.find(roll.combatant), roll)
            for roll in after.rolls[len(self.controller.encounter.rolls) :]
        )
        rolls = (f"{who.name}, {roll_title(one, who)}, {what_to_beat(one)}" for who, one in owed)
        self.effect.setText(f"{self._who_helps}This adds to the rolls owed: {'; '.join(rolls)}.")


class HealDialog(_CareDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, patients: Sequence[Combatant]
    ) -> None:
        super().__init__(parent, controller, patients, "Heal")
        hp = self.form.number("hp", "HP healed")
        self.form.load([("hp", 1)])
        self.arrange("The worst", hp)

    def action(self) -> Heal:
        return self.form.build(Heal, patients=[who.id for who in self.patients])


class RepairDialog(_CareDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, patients: Sequence[Combatant]
    ) -> None:
        super().__init__(parent, controller, patients, "Repair")
        self.arrange("All of it")

    def action(self) -> Repair:
        return self.form.build(Repair, patients=[who.id for who in self.patients])


def _helpers(encounter: Encounter, patient: Combatant, name: str) -> Iterator[tuple[int, str]]:
    """The level and the name of each of the patient's friends who has the skill and can act."""
    for who in encounter.combatants:
        is_friend = who.sides_with(patient)
        if is_friend and not why_out(who, encounter.rules):
            for skill in who.sheet.skills:
                # It may go on, as in "First Aid/TL3 (Human)".
                if skill.name.casefold().startswith(name.casefold()) and skill.level > 0:
                    yield skill.level, who.name
