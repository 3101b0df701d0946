"""Whoever is acting: the target, the location, the maneuver and the attacks.

It is as tall on every turn, so that the roster below it never moves.
"""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.describe.attack_lines import AttackLine, attack_line, places_to_aim_at
from tracker.entry.attack_options import Option, combined
from tracker.entry.turn_choice import is_under_way
from tracker.errors import InputError
from tracker.fight.attacking import usual_target
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.encounter import Encounter
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move, Tab
from tracker.rules.armament import attacks_of, damage_text_of, usual_attack
from tracker.rules.move_needs import open_moves
from tracker.rules.status import why_out
from tracker.text import signed
from tracker.ui.middle.attack_table import AttackTable
from tracker.ui.middle.turn_commands import AttackCommands
from tracker.ui.middle.turn_options import TurnOptions
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, NameLabel, restyle, row
from tracker.ui.widgets.buttons import KeyedButton
from tracker.ui.widgets.forms import Choice
from tracker.ui.widgets.keys import native
from tracker.ui.workspace import Workspace

_VERBS = {Tab.ATTACK: "Attack", Tab.DEFEND: "Defend"}
_TURN = "’s turn"
_OF_THE_PICKED_ATTACK = ("points", "damage_type")


class _Title(NameLabel):
    def shown_text(self) -> str:
        """The name keeps its letters for longer than the words after it do."""
        metrics, text = self.fontMetrics(), self.text()
        if metrics.horizontalAdvance(text) <= self.width():
            return text
        return metrics.elidedText(text.removesuffix(_TURN), self.elide, self.width())


class _Picker(Choice):
    """Says when its list has closed."""

    closed = Signal()

    def __init__(self, name: str, width: int) -> None:
        super().__init__(name)
        self._options: list[tuple[Any, str]] = []
        self._width = theme.px(width)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def sizeHint(self) -> QSize:
        """It heeds no text, so that nothing moves from one turn to the next."""
        return QSize(self._width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(76), self.sizeHint().height())

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.set_options(options)

    def pick(self, value: object) -> None:
        with QSignalBlocker(self):
            self.set_value(value)

    def hidePopup(self) -> None:
        was_open = self.view().isVisible()
        super().hidePopup()
        if was_open:
            self.closed.emit()


class TurnCard(Card):
    # The keyboard is to go back to the quick-entry line.
    left = Signal()

    def __init__(self, space: Workspace) -> None:
        super().__init__(name="turn")
        self._space, self._controller = space, space.controller
        self.commands = AttackCommands(space, self)
        space.commands.add(*self.commands.menu())
        act, ready = space.commands.pick("attack", "ready")
        space.pointed_at.connect(self.point_at)
        self.left.connect(lambda: space.line_wanted.emit(""))
        # The picked attack's place on the sheet.
        self.attack: int | None = None
        self._turn: object = None
        self._usual_target: str | None = None
        self._last_attack: Attack | None = None
        self._asks_for_range = self._is_showing = False
        self.title = _Title(size=16, bold=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.title.setMinimumWidth(theme.px(140))
        self.target = _Picker("Target", 156)
        self.location = _Picker("Location", 108)
        self.maneuver = _Picker("Maneuver", 132)
        self.go = KeyedButton(act, "Evaluate", "Ctrl+Enter", primary=True)
        self.table, self.options = AttackTable(), TurnOptions(ready)
        self._pickers = self.target, self.location, self.maneuver
        top = row(self.title, Label("on", "muted"), *self._pickers, self.go, spacing=5)
        top.setStretch(0, 1)
        self.fill(top, self.table, self.options)
        self.body.setSpacing(3)
        self.body.setContentsMargins(10, 6, 10, 6)
        self.body.setStretchFactor(self.table, 1)
        for picker in self._pickers:
            picker.currentIndexChanged.connect(self._edited)
            picker.closed.connect(self.left)
        self.options.changed.connect(self._edited)
        self.table.ready_clicked.connect(ready.trigger)
        self.table.selectionModel().selectionChanged.connect(self._row_picked)

    @property
    def actor(self) -> Combatant | None:
        return next(iter(self._controller.acting()), None)

    @property
    def shown(self) -> tuple[str | None, int | None]:
        """The target's id and the attack. Nothing that the GM cannot see counts."""
        return (None, None) if self.isHidden() else (self.target.value(), self.attack)

    def refresh(self) -> None:
        """Follow the fight. Only what the actor does moves the target, and never a picked row."""
        encounter, who = self._controller.encounter, self.actor
        others = {one.id: one.name for one in encounter.combatants if who and one.id != who.id}
        self.target.offer({None: "Nobody", **others})
        target = usual_target(who, encounter) if who else None
        usual, last = target.id if target else None, who.last_attack if who else None
        turn = self._controller.timeline, encounter.round, encounter.turn
        is_new_turn, old = turn != self._turn, encounter.get(self._usual_target)
        has_fallen = old and old.id == self.target.value() and why_out(old, encounter.rules)
        if is_new_turn or (usual != self._usual_target and (usual or has_fallen)):
            self.target.pick(usual)
        is_on_the_sheet = who and self.attack is not None and self.attack < len(attacks_of(who))
        if is_new_turn or not is_on_the_sheet or (last and last != self._last_attack):
            self.attack = usual_attack(who) if who else None
        if is_new_turn:
            self.location.pick(None)
            self.maneuver.pick(Move.ATTACK)
            self.options.show_for(False, "", None)
            self.options.reset()
            self.table.clearSelection()
            self.give_up_keyboard()
        self._turn, self._usual_target, self._last_attack = turn, usual, last
        self._asks_for_range = False
        self.setVisible(bool(encounter.combatants))
        self._edited()

    @property
    def is_likely(self) -> bool:
        """Whether its button is what the GM most likely presses next."""
        return bool(self.actor and not self.actor.moves and None not in self.shown)

    def choose(self, target: str | None, attack: int | None) -> None:
        self.attack = attack
        self.target.pick(target)
        self._edited()

    def point_at(self, combatant_id: str) -> None:
        """The actor's own row stands for the target that is remembered."""
        is_actor = combatant_id == self._controller.encounter.turn
        self.target.set_value(self._usual_target if is_actor else combatant_id)

    def give_up_keyboard(self) -> None:
        if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
            self.left.emit()

    def ask_for_range(self) -> None:
        self._asks_for_range = True
        self.options.yards.setFocus()
        self._show()

    def options_for(self, index: int | None) -> AttackOptions:
        """Raises InputError for a field that cannot be read."""
        attack = self._attack_at(index)
        given = [*self._maneuver_option(), *self.options.typed()]
        if index != self.attack:
            given = [one for one in given if one.field not in _OF_THE_PICKED_ATTACK]
        if location := self.location.value():
            given.append(Option("location", location))
        if attack and attack.is_ranged:
            given += self.options.distance()
        if index == self.attack:
            given += self.options.burst()
        return combined(given)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._asks_for_range and self.options.yards.hasFocus():
            self.go.click()
        else:
            self.left.emit()

    def _maneuver_option(self) -> list[Option]:
        move: Move = self.maneuver.value()
        return [Option("move", move)] if move.rule.word else []

    def _attack_at(self, index: int | None) -> Attack | None:
        return attacks_of(self.actor)[index] if self.actor and index is not None else None

    def _row_picked(self) -> None:
        rows = self.table.selected_rows()
        if rows and rows != [self.attack] and not self._is_showing:
            self.attack = rows[0]
            self.options.shots.clear()
            self._edited()

    def _edited(self) -> None:
        self._show()
        self._space.choose(*self.shown)

    def _show(self) -> None:
        encounter, who, attack = (
            self._controller.encounter,
            self.actor,
            self._attack_at(self.attack),
        )
        target = encounter.get(self.target.value())
        self.title.set_text((who.name if who else "Nobody") + _TURN)
        self.location.offer(places_to_aim_at(target))
        moves = [Move.ATTACK, *(open_moves(who, attack, encounter.rules) if who else ())]
        self.maneuver.offer({one: one.rule.name for one in moves if one.rule.tab is not Tab.OPTION})
        yards = who.ranges.get(target.id) if who and target else None
        self.options.show_for(bool(attack and attack.is_ranged), self.target.value(), yards)
        self.options.damage = damage_text_of(who, attack) if who and attack else None
        usable: dict[QWidget, object] = {
            self.target: who,
            self.maneuver: who,
            self.location: target,
            self.options: attack,
        }
        for widget, needs in usable.items():
            widget.setEnabled(bool(needs))
        lines, fault = self._lines(who, target) if who else ([], "")
        self._is_showing = True
        self.table.show_lines(lines, self.attack, who, target, encounter.rules)
        self._is_showing = False
        remark, tone = (fault, "alarm") if fault else self._remark(who, lines)
        self.options.remark.set_text(remark)
        self.options.ready.setVisible(bool(who and attack and attack.weapon in who.weapon_states))
        restyle(self.options.remark, "tone", tone)
        move: Move = self.maneuver.value()
        is_again = who and Move.ATTACK in who.moves and move.rule.tab is Tab.ATTACK
        self.go.setText(
            "Again" if is_again else _VERBS.get(move.rule.tab, move.rule.name.split()[0])
        )

    def _lines(self, who: Combatant, target: Combatant | None) -> tuple[list[AttackLine], str]:
        """With the fault in the options, if there is one. Then there are no odds."""
        attacks, rules, fault = attacks_of(who), self._controller.encounter.rules, ""
        try:
            options = [self.options_for(index) for index in range(len(attacks))]
        except InputError as error:
            options, target, fault = [AttackOptions()] * len(attacks), None, str(error)
        pairs = zip(attacks, options, strict=True)
        return [attack_line(who, target, attack, how, rules) for attack, how in pairs], fault

    def _remark(self, who: Combatant | None, lines: list[AttackLine]) -> tuple[str, str]:
        if who is None:
            return "Space passes the turn, and this card then shows its attacks.", "muted"
        if self.attack is None:
            return "No attack is on the sheet. Type the damage in the line below.", "muted"
        line = lines[self.attack]
        if is_under_way(who, self._controller.encounter):
            return "Waiting for a roll owed.", "accent"
        if line.needs_range and self._asks_for_range:
            return "Type the range in yards, then Enter.", "alarm"
        if line.refusal and self.maneuver.value().rule.tab is Tab.ATTACK:
            return line.refusal, "accent" if line.needs_range else "alarm"
        if self.target.value() is None:
            return "Pick the target: click a row, or press ↑↓.", "accent"
        if self.options.lacks_points():
            return "1 point of energy. Options puts in more.", "accent"
        if feint := who.level_of(Condition.FEINTED, self.target.value()):
            return f"Feint: {signed(-feint)} to defend", "accent"
        if _is_a_friend(self.target.value(), who, self._controller.encounter):
            return "The target is on the same side.", "accent"
        return native(f"Alt+↑↓ picks among {len(lines)} attacks.") if lines[1:] else "", "muted"


def _is_a_friend(target_id: str, who: Combatant, encounter: Encounter) -> bool:
    """Where nobody has been given another side, sides say nothing."""
    enemies = [one.id for one in encounter.combatants if not one.sides_with(who)]
    return bool(enemies) and target_id not in enemies
