"""Setting a wound by hand."""

from PySide6.QtWidgets import QWidget

from tracker.fight.direct_edits import SetWound
from tracker.model.combatant import Combatant
from tracker.model.vocabulary import RollKind
from tracker.model.wound import Crippling, Pain
from tracker.rules.anatomy import present_locations
from tracker.rules.bleeding import can_bleed
from tracker.rules.injury import injury_system
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.widgets.basic import Card
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import Choice, Field, Input, NumberField, Tick, captioned

_CRIPPLING = {
    "as_ruled": "As the rules have it",
    "none": "Works",
    Crippling.FRESH: "Crippled",
    Crippling.PERMANENT: "Crippled for good",
    Crippling.DESTROYED: "Destroyed",
}


class WoundDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, who: Combatant, place: str | None = None
    ) -> None:
        super().__init__(parent, controller, "Set a wound")
        form, self._who = self.form, who
        rules = controller.encounter.rules
        system = self._system = injury_system(rules)
        self.location = Choice("Location", {one.id: one.name for one in present_locations(who)})
        self.location.set_value(place or next(iter(who.wounds), who.sheet.body.core.id))
        names = dict([(None, "No wound"), *system.size_names.items()])
        size = Choice("Severity", names) if system.size_names else NumberField("HP lost", "0")
        inputs: list[Input] = [
            self.location,
            form.add("size", size),
            form.add("crippling", Choice("The part", _CRIPPLING)),
        ]
        # In the form even when it is not shown, so that the other injury system's pain is kept.
        pain = form.add("pain", Choice("Pain", {grade: grade.label for grade in Pain}))
        has_pain = RollKind.PAIN not in system.foreign_rolls and rules.pain_rule != "shock"
        if has_pain and who.sheet.feels_pain:
            inputs.append(pain)
        inputs.append(form.add("note", Field("Note", "any words")))
        if can_bleed(who.sheet, rules) or any(wound.bleeding for wound in who.wounds.values()):
            inputs.append(form.add("bleeding", Tick("Bleeding")))
        fields = captioned(*inputs)
        self.location.currentIndexChanged.connect(self._load)
        self.location.currentIndexChanged.connect(self.refresh)
        self._load()
        self.lay_out(headline(who.name), Card(fields, 1))
        self.fit(420)
        size.setFocus()

    def work(self) -> object:
        return self.form.values()

    def action(self) -> SetWound:
        size = self.form["size"].value()
        return self.form.build(
            SetWound, combatant=self._who.id, location=self.location.value(), size=size
        )

    def _load(self) -> None:
        wound = self._who.wound(self.location.value())
        size = self._system.size_of(wound) if wound.is_open else None
        self.form.load([*wound, ("size", size), ("crippling", "as_ruled")])
