"""What the hit, burst and blast dialogs share: an attacker, and applying or correcting."""

import contextlib

from PySide6.QtWidgets import QWidget

from tracker.dice import rolling
from tracker.errors import InputError
from tracker.fight.strike import Blow, Strike, default_attacker, usable_attacks
from tracker.fight.timeline import Correction
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.ui.controller import Controller
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Choice, contents_of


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
        self.first_blows = start.blows if start else ()
        if start and self.corrects:
            with controller.looking_back() as timeline:
                self.encounter = timeline.before(self.action_id).state
            # With the totals that the program rolled, so that they show and stay.
            self.first_blows = tuple(
                blow.but(hit=blow.hit.but(roll=result.rolled))
                for blow, result in zip(start.blows, start.preview(self.encounter), strict=True)
            )
        self._strike_at_first: Strike | None = None
        self.names = {who.id: who.name for who in self.encounter.combatants}
        self.attacker = self.form.add("attacker", Choice("Attacker", {None: "no one"} | self.names))
        acting = default_attacker(self.encounter, target_id)
        self.form.load([("attacker", start.attacker if start else acting and acting.id)])
        self.attack = Choice("Attack")

    @property
    def striker(self) -> Combatant | None:
        return self.encounter.get(self.attacker.value())

    @property
    def striker_st(self) -> int | None:
        return self.striker.sheet.st if self.striker else None

    def offer_attacks(self) -> list[Attack]:
        attacks = [attack for attack, _ in usable_attacks(self.striker)] if self.striker else []
        labels = {attack: f"{attack.name}, {attack.damage}" for attack in attacks}
        self.attack.set_options({None: "pick an attack" if attacks else "no attacks"} | labels)
        self.attack.setEnabled(bool(attacks))
        return attacks

    def blows(self) -> list[Blow]:
        raise NotImplementedError

    def strike(self) -> Strike:
        blows = self.blows()
        used = Attack(name="Last attack", damage=blows[0].hit.damage, gun=blows[0].hit.gun)
        attacks = self.striker.sheet.attacks if self.striker else ()
        alike = [one for one in attacks if (one.damage, one.gun) == (used.damage, used.gun)]
        attack = self.attack.value() if self.attack.value() in alike else next(iter(alike), used)
        return self.form.build(Strike, id=self.action_id, blows=blows, attack=attack)

    def work(self) -> object:
        return contents_of(self)

    def open(self, holds_typed_work: bool = False) -> None:
        with contextlib.suppress(InputError):
            self._strike_at_first = self.strike()
        super().open(holds_typed_work)

    def commit(self) -> None:
        self.preview()
        if not self.corrects:
            self.controller.submit(self.strike())
        elif self.strike() != self._strike_at_first:
            self.controller.submit(Correction(self.action_id, self.strike()))
