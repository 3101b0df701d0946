"""Posture, conditions, forms, FP, effects and cover, for one combatant or several."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.describe.effects import what_it_does
from tracker.describe.terms import condition_name
from tracker.fight.direct_edits import SetState
from tracker.model.combatant import Combatant, Posture
from tracker.model.conditions import Condition, Group
from tracker.model.effect import effect_of
from tracker.model.traits import Trait
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import can_be_dying
from tracker.text import capital, few_names
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.dialogs.cover import CoverCard
from tracker.ui.dialogs.effects_card import EffectsCard
from tracker.ui.widgets.basic import Card, Label, column, heading, row, scrolling
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import Choice, Form, Input, Tick, captioned, group, tick_grid

_GROUPS = {
    "Stunned or down": (
        Condition.STUNNED,
        Condition.RECOVERING_FROM_STUN,
        Condition.UNCONSCIOUS,
        Condition.TOO_TIRED_TO_ACT,
        Condition.DEAD,
    ),
    "In the fight": (
        Condition.RETREATING,
        Condition.WAITING,
        Condition.YIELDED,
        Condition.FLED,
        Condition.HIDDEN,
    ),
    "Wounds and care": (Condition.STABILIZED, Condition.PAIN_MASTERED, Condition.UNDER_CARE),
    "Form": (Condition.SCATTERED, Condition.DISPERSED),
}
_MANEUVERS = [one for one in Condition if one.rule.group is Group.MANEUVER]
_MIXED = Qt.CheckState.PartiallyChecked


class ConditionsDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, chosen: Sequence[Combatant]
    ) -> None:
        super().__init__(parent, controller, "Conditions")
        form, self._chosen = self.form, chosen
        self.maneuver_form = Form(self)
        self.maneuver_form.changed.connect(self.refresh)
        postures: dict[str | None, str] = {one: capital(one) for one in Posture}
        maneuvers: dict[str | None, str] = {"none": "None"}
        maneuvers.update({one: one.rule.name for one in _MANEUVERS})
        # What they have in common, which is shown, and is no change while it stays.
        self._shared: dict[str, str | None] = {}
        first: list[Input] = []
        if not all(who.sheet.has(Trait.VEHICLE) for who in chosen):
            first.append(self._choice("posture", postures, {who.posture for who in chosen}))
        first.append(
            self._choice(
                "maneuver",
                maneuvers,
                {min(who.conditions & {*_MANEUVERS}, default="none") for who in chosen},
            )
        )
        if any(who.sheet.full_fp for who in chosen):
            first.append(form.number("fp_change", "Change FP by", "−2 or 3"))
        self.ticks = {
            condition: self._tick(
                condition_name(condition, chosen[0].sheet),
                [who.is_(condition) for who in chosen],
                capital(what_it_does(effect_of(condition))),
            )
            for condition in Condition
            if condition.rule.group is Group.STATE
            and any(_applies(condition, who) for who in chosen)
        }
        self.forms = {
            one: self._tick(
                f"{one.label} is on",
                [one not in who.sheet.forms_off for who in chosen if one in who.sheet.forms],
                "Out of this form, none of it applies",
            )
            for one in Trait
            if any(one in who.sheet.forms for who in chosen)
        }
        self.dying = self._tick("Dying", [bool(who.dying) for who in chosen], "Owes death rolls")
        groups = {
            title: [self.ticks[one] for one in conditions if one in self.ticks]
            for title, conditions in _GROUPS.items()
        }
        groups["Form"] += self.forms.values()
        if any(can_be_dying(who) for who in chosen):
            groups["Wounds and care"].insert(0, self.dying)
        system = injury_system(controller.encounter.rules)
        if any(system.shock(who.sheet, who.shocks) for who in chosen):
            groups["Wounds and care"].append(form.add("end_shock", Tick("End shock now")))
        self.effects, self.cover = EffectsCard(controller, chosen), CoverCard(chosen)
        self.effects.changed.connect(self.refresh)
        self.cover.changed.connect(self.refresh)
        title = few_names([who.name for who in chosen])
        self.whose_turn = Label(tone="muted", wrap=True)
        actor = controller.encounter.get(controller.encounter.turn)
        if actor and [actor.id] != [who.id for who in chosen]:
            self.whose_turn.setText(
                f"It is {actor.name}’s turn, but a maneuver set here is for {title}."
            )
        offered = (group(name, tick_grid(ticks, 2)) for name, ticks in groups.items() if ticks)
        page = scrolling(column(*offered, 20, spacing=10))
        page.setMinimumWidth(page.sizeHint().width() + page.verticalScrollBar().sizeHint().width())
        left = column(Card(heading("Posture and maneuver"), captioned(*first)), Card(page))
        left.setStretch(1, 1)
        halves = row(left, column(self.effects, self.cover))
        halves.setStretch(1, 1)
        self.lay_out(headline(title), self.whose_turn, halves)
        self.whose_turn.setVisible(bool(self.whose_turn.text()))
        self.fit(900, 520)

    def work(self) -> object:
        ticks = [tick.checkState() for tick in self.findChildren(Tick)]
        return (
            self.form.values(),
            self.maneuver_form.values(),
            ticks,
            self.effects.work(),
            self.cover.work(),
        )

    def action(self) -> SetState:
        states = {condition: tick.checkState() for condition, tick in self.ticks.items()}
        gained = [one for one, state in states.items() if state == Qt.CheckState.Checked]
        lost = [one for one, state in states.items() if state == Qt.CheckState.Unchecked]
        if (maneuver := self.maneuver_form["maneuver"].value()) != self._shared["maneuver"]:
            lost += [one for one in _MANEUVERS if one != maneuver]
            gained += [one for one in _MANEUVERS if one == maneuver]
        is_same = (
            "posture" in self._shared and self.form["posture"].value() == self._shared["posture"]
        )
        unchanged = ["posture"] if is_same else []
        return self.form.build(
            SetState,
            combatants=[who.id for who in self._chosen],
            gain=[one for one in gained if not all(who.is_(one) for who in self._chosen)],
            lose=lost,
            dying=None if self.dying.checkState() == _MIXED else self.dying.isChecked(),
            forms={
                one: tick.isChecked()
                for one, tick in self.forms.items()
                if tick.checkState() != _MIXED
            },
            effects=self.effects.given(),
            drop_effects=self.effects.dropped(),
            cover=self.cover.cover(),
            **dict.fromkeys(unchanged),
        )

    def _choice(self, name: str, options: dict[str | None, str], present: set[str]) -> Choice:
        self._shared[name] = None if len(present) > 1 else min(present)
        mixed: dict[str | None, str] = {None: "As they are"} if len(present) > 1 else {}
        choice = Choice(capital(name), mixed | options)
        choice.set_value(self._shared[name])
        return (self.form if name == "posture" else self.maneuver_form).add(name, choice)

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
