"""Casting a spell: which, at what cost and modifier, and what it leaves on whom."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtWidgets import QWidget

from tracker.describe.effects import effect_label, what_it_does
from tracker.describe.terms import basis
from tracker.entry.effect_commands import is_missile, usual_cost, usual_effect
from tracker.errors import InputError
from tracker.fight.spells import CastSpell
from tracker.model.combatant import Combatant
from tracker.model.effect import Effect
from tracker.model.sheet import Spell
from tracker.text import number
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.dialogs.effect import EffectDialog
from tracker.ui.widgets.basic import Card, Label, button, heading, row, scrolling
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import Choice, Form, NameTick, captioned, tick_grid


class CastDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, casters: Sequence[Combatant]
    ) -> None:
        super().__init__(parent, controller, "Cast a spell", "Cast")
        form, self.subjects = self.form, Form(self)
        self._casters = {who.id: who for who in casters}
        # These two are not in the form, so that the cost follows them before the preview does.
        self.caster = Choice("Caster", {who.id: who.name for who in casters})
        self.spell = Choice("Spell")
        self.cost = form.number("cost", "Cost in FP")
        modifier = form.number("modifier", "Modifier", "0")
        figures = captioned(self.caster, self.cost, self.spell, modifier, columns=2)
        everyone = controller.encounter.combatants
        ticks = [self.subjects.add(who.id, NameTick(who.name)) for who in everyone]
        grid = tick_grid(ticks, columns=3)
        self.roll, self.leaves = Label(tone="muted", wrap=True), Label(wrap=True)
        self.missile = Label("A missile’s energy is paid by its attack, not here.", "muted")
        self.edit = button("&Edit…", self._edit_effect)
        effect = row(self.leaves, self.edit)
        effect.setStretch(0, 1)
        casting = Card(figures, self.missile, self.roll)
        self._offer_spells()
        self.lay_out(
            headline("Cast a spell"),
            casting,
            Card(heading("A success leaves this on those ticked"), effect, scrolling(grid)),
        )
        for earlier, later in pairwise((self.caster, self.spell, self.cost, modifier)):
            self.setTabOrder(earlier, later)
        self.caster.currentIndexChanged.connect(lambda: self._offer_spells())
        self.spell.currentIndexChanged.connect(lambda: self._follow_spell())
        self.subjects.changed.connect(self.refresh)
        self.fit(620)
        self.spell.setFocus()

    def action(self) -> CastSpell:
        spell = self._spell()
        if not self.cost.value():
            raise InputError(_ask_for_the_cost(spell))
        subjects = [who for who, is_ticked in self.subjects.values().items() if is_ticked]
        if self._is_edited and not subjects:
            raise InputError(f"Tick those on whom {self._effect.name} is left")
        return self.form.build(
            CastSpell,
            combatant=self.caster.value(),
            spell=spell.name,
            subjects=subjects,
            effect=self._effect if subjects else None,
        )

    def work(self) -> object:
        return self._is_edited and self._effect

    def preview(self) -> None:
        parts = effect_label(self._effect), what_it_does(self._effect) or "changes no figure"
        self.leaves.setText(": ".join(parts))
        if not self.cost.value():
            # What has yet to be typed is no fault until the spell is cast.
            self.roll.setText(f"{_ask_for_the_cost(self._spell())}.")
            return
        self.roll.clear()
        check = self.foreseen().rolls[0]
        self.roll.setText(f"Rolls against {number(check.target)}: {basis(check.terms)}")

    def _spell(self) -> Spell:
        spell: Spell = self.spell.value()
        return spell

    def _offer_spells(self) -> None:
        spells = self._casters[self.caster.value()].sheet.spells
        self.spell.set_options({one: f"{one.name} {number(one.level)}" for one in spells})
        self._follow_spell()

    def _follow_spell(self) -> None:
        caster, known = self._casters[self.caster.value()], self.controller.library.effects()
        self._effect: Effect = usual_effect(caster, self._spell(), known)
        self._is_edited: bool = False
        self.form.load([("cost", usual_cost(caster, self._spell()))])
        self.missile.setVisible(is_missile(caster, self._spell()))
        self.refresh()

    def _edit_effect(self) -> None:
        def save(effect: Effect) -> None:
            self._effect, self._is_edited = effect, True
            self.refresh()

        EffectDialog(self, self._effect, save, library=self.controller.library).open()


def _ask_for_the_cost(spell: Spell) -> str:
    says = f"; the sheet says “{spell.cost}”" if spell.cost else ""
    return f"Give the FP that {spell.name} costs{says}"
