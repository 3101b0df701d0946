"""Posture, conditions, forms, FP and timed notes, for one combatant or several."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.describe.terms import condition_name
from tracker.errors import InputError
from tracker.fight.direct_edits import SetState
from tracker.model.combatant import Combatant, Condition, Maneuver, Posture
from tracker.model.effect import Effect
from tracker.model.traits import Tolerance, Trait
from tracker.rules.injury.harm import can_be_dying
from tracker.text import TIME_UNITS, capital, count
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.widgets.basic import Card, Label, row
from tracker.ui.widgets.forms import Choice, Field, Input, Tick, blaming, captioned, whole_number

_TIPS = {
    Condition.STUNNED: "Does nothing, defends at −4, and rolls HT at the end of each turn",
    Condition.RECOVERING_FROM_STUN: "Still defends at −4, until the next turn begins",
    Condition.UNCONSCIOUS: "Triage says when they wake. A machine needs Repair",
    Condition.STABILIZED: "Down with a mortal wound until above −1 × HP, but no longer Dying",
    Condition.YIELDED: "Takes no turns, and can still defend",
    Condition.RETREATING: "Dodge +3, and Parry and Block +1, until the next turn",
    Condition.TOO_TIRED_TO_ACT: "Takes no turns until FP are above 0",
    Condition.HIDDEN: "Left out of the players' window",
    Condition.PAIN_MASTERED: "After a Concentrate maneuver: no pain penalty until the next wound",
    Condition.UNDER_CARE: "A physician's care speeds healing",
    Condition.SCATTERED: "Only area attacks hurt a scattered swarm",
}
UNITS = {seconds: f"{unit}s" for unit, seconds in reversed(TIME_UNITS.items())}
_MIXED = Qt.CheckState.PartiallyChecked


class ConditionsDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, chosen: Sequence[Combatant]
    ) -> None:
        super().__init__(parent, controller, "Conditions")
        form, self._chosen = self.form, chosen
        postures = {None: "As they are"} | {posture: capital(posture) for posture in Posture}
        maneuvers = {None: "As it is", "none": "None"} | {one: one.label for one in Maneuver}
        first: list[Input] = []
        if not all(who.sheet.has(Trait.VEHICLE) for who in chosen):
            first.append(form.add("posture", Choice("Posture", postures)))
        first.append(form.add("maneuver", Choice("Maneuver", maneuvers)))
        if any(who.sheet.full_fp for who in chosen):
            first.append(form.number("fp_change", "Change FP by", "−2 or 3"))
        self.ticks = {
            condition: self._tick(
                condition_name(condition, chosen[0].sheet),
                [who.is_(condition) for who in chosen],
                _TIPS.get(condition, ""),
            )
            for condition in Condition
            if any(_applies(condition, who) for who in chosen)
        }
        self.forms = {
            one: self._tick(
                f"{one.label} is on",
                [one not in who.sheet.forms_off for who in chosen if one in who.sheet.forms],
                "Out of this form, none of it applies",
            )
            for one in Tolerance
            if any(one in who.sheet.forms for who in chosen)
        }
        self.dying = self._tick("Dying", [bool(who.dying) for who in chosen], "Owes death rolls")
        ticks = list(self.ticks.values())
        if any(can_be_dying(who) for who in chosen):
            ticks.append(self.dying)
        if any(not who.sheet.has(Trait.MACHINE, Trait.HIGH_PAIN_THRESHOLD) for who in chosen):
            ticks.append(form.add("end_shock", Tick("End shock now")))
        self.note = form.add("name", Field("Note", "Blessed"))
        self.lasts = form.number("lasts", "How long the note lasts", "ever")
        self.unit = form.add("unit", Choice("Unit of time", UNITS))
        texts = dict.fromkeys(one.name for who in chosen for one in who.effects)
        self.kept = {text: self._tick(text[:40], [True]) for text in texts}
        title = chosen[0].name if len(chosen) == 1 else count(len(chosen), "combatant")
        self.whose_turn = Label(tone="muted", wrap=True)
        actor = controller.encounter.get(controller.encounter.turn)
        if actor and [actor.id] != [who.id for who in chosen]:
            self.whose_turn.setText(
                f"It is {actor.name}’s turn, but a maneuver set here is for {title}."
            )
        self.lay_out(
            Label(title, size=17, bold=True, wrap=True),
            self.whose_turn,
            Card(
                captioned(*first, columns=2),
                captioned(*ticks, *self.forms.values(), columns=3),
            ),
            Card(
                row(Label("Note"), self.note, Label("for"), self.lasts, self.unit),
                captioned(*self.kept.values(), columns=3),
            ),
        )
        self.whose_turn.setVisible(bool(self.whose_turn.text()))
        self.fit(560)

    def work(self) -> object:
        return self.form.values(), [tick.checkState() for tick in self.findChildren(Tick)]

    def action(self) -> SetState:
        states = {condition: tick.checkState() for condition, tick in self.ticks.items()}
        gained = [one for one, state in states.items() if state == Qt.CheckState.Checked]
        return self.form.build(
            SetState,
            combatants=[who.id for who in self._chosen],
            gain=[one for one in gained if not all(who.is_(one) for who in self._chosen)],
            lose=[one for one, state in states.items() if state == Qt.CheckState.Unchecked],
            dying=None if self.dying.checkState() == _MIXED else self.dying.isChecked(),
            forms={
                one: tick.isChecked()
                for one, tick in self.forms.items()
                if tick.checkState() != _MIXED
            },
            effects=self._note(),
            drop_effects=[text for text, tick in self.kept.items() if not tick.isChecked()],
        )

    def _note(self) -> list[Effect]:
        lasts = whole_number(self.lasts)
        with blaming(self.lasts):
            if lasts is not None and (lasts < 1 or not self.note.value()):
                raise InputError("A timed note needs a text, and a time of 1 or more")
        if not self.note.value():
            return []
        return [self.form.build(Effect, seconds=lasts and lasts * self.unit.value())]

    def _tick(self, label: str, holds: Sequence[bool], tip: str = "") -> Tick:
        """Half ticked where it holds for only some, which leaves each as they are."""
        tick = Tick(label, tip)
        tick.setChecked(all(holds))
        if any(holds) and not all(holds):
            tick.setCheckState(_MIXED)
        tick.checkStateChanged.connect(self.refresh)
        return tick


def _applies(condition: Condition, who: Combatant) -> bool:
    """Whether it is worth a tick. Some come only from the rules, and can only be lifted here."""
    offered = {
        Condition.RECOVERING_FROM_STUN: False,
        Condition.STABILIZED: False,
        Condition.TOO_TIRED_TO_ACT: who.fp <= 0 < who.sheet.full_fp,
        Condition.PAIN_MASTERED: who.sheet.feels_pain,
        Condition.UNDER_CARE: not who.sheet.has(Trait.UNHEALING),
        Condition.SCATTERED: who.sheet.has(Trait.SCATTER),
        Condition.DISPERSED: who.sheet.has(Trait.BODY_OF_SWARM),
    }
    return who.is_(condition) or offered.get(condition, True)
