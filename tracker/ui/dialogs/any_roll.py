"""A roll against any attribute, skill or number, alone or as a Quick Contest."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tracker.describe.terms import basis
from tracker.errors import InputError
from tracker.fight.contests import Attempt, CallForContest, CallForRolls
from tracker.model.combatant import Combatant
from tracker.rules.any_roll import scores_of, terms_for
from tracker.rules.fright import FRIGHT_CHECK
from tracker.rules.modifiers import total
from tracker.text import few_names, number
from tracker.ui.controller import Controller
from tracker.ui.dialogs.action_dialog import ActionDialog
from tracker.ui.widgets.basic import Card, Label, holder, row
from tracker.ui.widgets.dialog import headline
from tracker.ui.widgets.forms import Choice, Form, blaming, whole_number

_MOST_LISTED = 6


class _Score:
    """One side's attribute, skill or number, and its modifier."""

    def __init__(self, form: Form, whose: str) -> None:
        self._form = form
        self.name = form.add(f"{whose} score", Choice(f"{whose} attribute or skill"))
        self.number = form.number(f"{whose} number", f"{whose} number", "12")
        self.modifier = form.number(f"{whose} modifier", f"{whose} modifier", "±")
        self.widget = holder(
            row(Label("Roll"), self.name, self.number, Label("Modifier"), self.modifier, 1)
        )

    def offer(self, rollers: Sequence[Combatant]) -> None:
        """What all of them have."""
        first, *others = map(scores_of, rollers)
        shared = {name: name for name in first if all(name in scores for scores in others)}
        self.name.set_options({**shared, FRIGHT_CHECK: FRIGHT_CHECK, None: "A number"})

    def attempt(self, who: Combatant) -> Attempt:
        self.number.setVisible(self.name.value() is None)
        score = self.name.value() or whole_number(self.number)
        with blaming(self.number):
            if score is None:
                raise InputError("Give the number to roll against")
        modifier = whole_number(self.modifier) or 0
        return self._form.build(Attempt, combatant=who.id, score=score, modifier=modifier)


class AnyRollDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, chosen: Sequence[Combatant]
    ) -> None:
        super().__init__(parent, controller, "Call for a roll", "Call for it")
        self._chosen = chosen
        self.own, self.theirs = _Score(self.form, "The"), _Score(self.form, "The opponent's")
        others = {one.id: one.name for one in controller.encounter.combatants if one != chosen[0]}
        self.opponent = Choice("Quick Contest against", {None: "Nobody", **others})
        self.opponent.currentIndexChanged.connect(self._opposed)
        self.targets = Label(tone="muted", wrap=True)
        for score in (self.own, self.theirs):
            score.offer(chosen)
            score.number.hide()
        self.form.load([("The score", "DX"), ("The opponent's score", "DX")])
        contest = Card(row(Label("Quick Contest against"), self.opponent, 1), self.theirs.widget)
        title = headline(few_names([who.name for who in chosen]))
        self.lay_out(title, Card(self.own.widget), contest, self.targets, 1)
        self.theirs.widget.setEnabled(False)
        if chosen[1:] or not others:
            contest.hide()
        self.fit(520)

    def action(self) -> CallForRolls | CallForContest:
        attempts = tuple(self.own.attempt(who) for who in self._chosen)
        if opponent := self.controller.encounter.get(self.opponent.value()):
            return CallForContest(challenger=attempts[0], opponent=self.theirs.attempt(opponent))
        return CallForRolls(attempts=attempts)

    def preview(self) -> None:
        self.targets.clear()
        super().preview()
        action, encounter, lines = self.action(), self.controller.encounter, []
        attempts = (
            (action.challenger, action.opponent)
            if isinstance(action, CallForContest)
            else action.attempts
        )
        for one in attempts[:_MOST_LISTED]:
            who = encounter.find(one.combatant)
            terms = terms_for(who, one.score, one.modifier, encounter.rules)
            lines.append(f"{who.name} rolls against {number(total(terms))}: {basis(terms)}")
        if attempts[_MOST_LISTED:]:
            lines.append(f"{len(attempts) - _MOST_LISTED} more roll too.")
        self.targets.setText("\n".join(lines))

    def _opposed(self) -> None:
        opponent = self.controller.encounter.get(self.opponent.value())
        self.theirs.widget.setEnabled(opponent is not None)
        if opponent:
            self.theirs.offer([opponent])
        self.refresh()
