"""What the hit, burst and blast dialogs share: an attacker, and applying or correcting."""

from PySide6.QtWidgets import QWidget

from tracker.dice import rolling
from tracker.fight.strike import Blow, Strike, default_attacker
from tracker.fight.timeline import Correction
from tracker.model.combatant import Combatant
from tracker.model.sheet import Attack
from tracker.ui.controller import Controller
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Choice


class StrikeDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        title: str,
        target_id: str | None,
        start: Strike | None,
    ) -> None:
        """`start` fills the dialog. If it has happened already, the dialog corrects it."""
        self.corrects = start is not None and controller.fight.action(start.id) is not None
        verb = "Correct" if self.corrects else "Apply"
        super().__init__(parent, f"Correct the {title.lower()}" if self.corrects else title, verb)
        self.controller = controller
        self.action_id = start.id if start else rolling.new_seed()
        self.encounter = controller.encounter
        if self.corrects:
            self.encounter = controller.state_before(self.action_id)
        self.names = {who.id: who.name for who in self.encounter.combatants}
        self.attacker = self.form.add("attacker", Choice("Attacker", {None: "no one"} | self.names))
        acting = default_attacker(self.encounter, target_id)
        self.form.load([("attacker", start.attacker if start else acting and acting.id)])

    @property
    def striker(self) -> Combatant | None:
        return self.encounter.get(self.attacker.value())

    @property
    def striker_st(self) -> int | None:
        return self.striker.sheet.st if self.striker else None

    def blows(self) -> list[Blow]:
        raise NotImplementedError

    def strike(self) -> Strike:
        blows = self.blows()
        used = Attack(name="Last attack", damage=blows[0].hit.damage, gun=blows[0].hit.gun)
        attacks = self.striker.sheet.attacks if self.striker else ()
        attack = next((one for one in attacks if one.but(name=used.name) == used), used)
        return self.form.build(Strike, id=self.action_id, blows=blows, attack=attack)

    def commit(self) -> None:
        self.preview()
        if self.corrects:
            self.controller.submit(Correction(self.action_id, self.strike()))
        else:
            self.controller.submit(self.strike())
