"""All that whoever is acting can do. It is as tall on every turn, so that nothing below moves."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar

from tracker.describe.attack_lines import TurnLine, places_to_aim_at
from tracker.describe.terms import reasons
from tracker.entry.turn_choice import Offer, action_for, casting, line_for, offers
from tracker.errors import InputError
from tracker.fight.actions import AnyAction
from tracker.fight.attacking import usual_target
from tracker.fight.campaign import PageKind
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.encounter import Encounter
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move, Tab
from tracker.rules import status
from tracker.rules.armament import attacks_of, best_first, usual_attack
from tracker.rules.attack_plan import NoRangeError
from tracker.rules.move_needs import attacks_left, has_used_the_turn
from tracker.text import capital, count, signed
from tracker.ui.middle.attack_table import AttackTable
from tracker.ui.middle.turn_commands import turn_commands
from tracker.ui.middle.turn_options import TurnOptions
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, NameLabel, column, holder, restyle, row, tooltip
from tracker.ui.widgets.buttons import CommandButton
from tracker.ui.widgets.forms import Choice
from tracker.ui.workspace import Workspace

_TABS: list[Tab] = [tab for tab in Tab if tab is not Tab.OPTION]
_ENDED = "“To the camp”, above, takes the party back."
_HOW_TO_START = "When everyone is here, press “Start fight” above, or Space."
_OUTSIDE_THE_ROUNDS = {
    "surprise_foes": "Surprise the foes",
    "surprise_party": "Surprise the party",
    "next_turn": "Fight on",
    "take_the_party": "Take this party to the camp",
}
# A second press within this time is a slip: nobody has read the result of the first.
_SLIP_MILLISECONDS = 700


class _Tabs(QTabBar):
    def __init__(self) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        self.setAccessibleName("Kinds of maneuver")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for tab in _TABS:
            self.addTab(capital(tab.replace("_", " ")))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Picker(Choice):
    closed = Signal()

    def __init__(self, name: str, width: int) -> None:
        super().__init__(name)
        self._options: Mapping[Any, str] = {}
        self._width = theme.px(width)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        """It heeds no text, so that nothing moves from one turn to the next."""
        return QSize(self._width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(70), self.sizeHint().height())

    def offer(self, options: Mapping[Any, str], value: object) -> None:
        with QSignalBlocker(self):
            if options != self._options:
                self._options = options
                self.set_options(options)
            self.set_value(value)

    def hidePopup(self) -> None:
        was_open = self.view().isVisible()
        super().hidePopup()
        if was_open:
            self.closed.emit()


class TurnCard(Card):
    def __init__(self, space: Workspace) -> None:
        super().__init__(name="turn")
        self._space, self._controller = space, space.controller
        self.offers: list[Offer] = []
        # Whether `go` is what the GM most likely presses next.
        self.is_likely = False
        self.just_acted = QTimer(self, singleShot=True, interval=_SLIP_MILLISECONDS)
        self._fight_after: object = None
        # What the card was last shown for.
        self._turn: object = None
        self._attacks: tuple[Attack, ...] = ()
        self._last_attack: Attack | None = None
        self._usual_target: str | None = None
        self._group: tuple[str, ...] = ()
        # The attacks' places on the sheet, in the order of this turn.
        self._order: list[int] = []
        # What the GM has chosen. With no row chosen, it is the attack.
        self._target: str | None = None
        self._attack: int | None = None
        self._chosen: Offer | None = None
        self._is_on_self = False
        self._offer, self._line = Offer(None), TurnLine("", "")

        self.title, self.pace = NameLabel(size=16, bold=True), Label(tone="muted")
        self.start = Label(_HOW_TO_START, "muted", wrap=True)
        self.tabs, self.more = _Tabs(), Label(tone="muted", size=11)
        self.table, self.options = AttackTable(), TurnOptions()
        self.target, self.location = _Picker("Target", 170), _Picker("Location", 116)
        space.commands.add(
            *turn_commands(
                self._controller.acting,
                lambda: self.offers,
                self.do,
                self.step,
                self.options.toggle,
            )
        )
        self.go = CommandButton(space.commands.actions["attack"], "Attack")
        controls = row(self.target, self.location, self.options.more, 1, self.go, spacing=4)
        parts = row(self.tabs, 1, self.more), self.table, self.options, controls
        self._during_a_turn = holder(column(*parts, spacing=2))
        self._offered = {
            name: CommandButton(space.commands.actions[name], label)
            for name, label in _OUTSIDE_THE_ROUNDS.items()
        }
        *side_by_side, below = self._offered.values()
        self._outside = holder(column(self.start, row(*side_by_side, 1), row(below, 1), spacing=4))
        self.fill(row(self.title, self.pace, 1, spacing=10), self._outside, self._during_a_turn)
        self.body.setSpacing(0)
        self.body.setContentsMargins(10, 4, 10, 7)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._fit_height()
        space.window.installEventFilter(self)

        space.pointed_at.connect(self.point_at)
        space.changed.connect(self._follow_picked_rows)
        self.tabs.tabBarClicked.connect(self._open_tab)
        self.table.picked.connect(self._pick_row)
        self.table.chosen.connect(self._do_row)
        self.target.currentIndexChanged.connect(self._target_chosen)
        self.location.currentIndexChanged.connect(self._show)
        self.options.changed.connect(self._show)
        for closed in (self.target.closed, self.location.closed, self.options.menu.aboutToHide):
            closed.connect(self._leave)

    @property
    def actor(self) -> Combatant | None:
        return next(iter(self._controller.acting()), None)

    def refresh(self) -> None:
        """Follow the fight. Only what the actor does moves the target, and never a picked row."""
        encounter, who = self._controller.encounter, self.actor
        target = usual_target(who, encounter) if who else None
        usual, last = target.id if target else None, who.last_attack if who else None
        turn = self._controller.timeline, encounter.round, encounter.turn
        is_new_turn, old = turn != self._turn, encounter.get(self._usual_target)
        has_fallen = old and old.id == self._target and status.why_out(old, encounter.rules)
        if is_new_turn or (usual != self._usual_target and (usual or has_fallen)):
            self._target = usual
        attacks = attacks_of(who) if who else ()
        if is_new_turn or attacks != self._attacks:
            self._order = best_first(who) if who else []
            self._attack, self._chosen = usual_attack(who) if who else None, None
        elif last in attacks and last != self._last_attack:
            self._attack = attacks.index(last)
        if is_new_turn:
            self._is_on_self = False
            self.location.offer({}, None)
            self.options.reset()
            self.table.scrollToTop()
            if self.isAncestorOf(self.window().focusWidget() or self.window()):
                self._leave()
        self._turn, self._usual_target, self._last_attack = turn, usual, last
        self._attacks = attacks
        is_a_fight = self._space.kind in (PageKind.UNDER_WAY, PageKind.LOOSE)
        self.setVisible(is_a_fight and bool(encounter.combatants))
        self._show()

    def choose(self, target: str | None, attack: int | None) -> None:
        self._target, self._attack = target, attack
        self._show()

    def point_at(self, combatant_id: str) -> None:
        """The actor's own row stands for the remembered target, or with a spell for the caster."""
        is_actor = combatant_id == self._controller.encounter.turn
        self._is_on_self = is_actor and self._offer.spell is not None
        self.choose(self._usual_target if is_actor else combatant_id, self._attack)

    def step(self, rows: int) -> None:
        """Past a tab's last row lies the next tab."""
        in_order = sorted(self.offers, key=lambda one: _TABS.index(one.tab))
        self._pick(in_order[max(0, min(in_order.index(self._offer) + rows, len(in_order) - 1))])

    def do(self, offer: Offer | None) -> None:
        """The picked row, unless another is given. It asks for a missing target or range."""
        if not (who := self.actor):
            return
        if self.just_acted.isActive() and self._controller.fight is self._fight_after:
            raise InputError("That came twice in a row, and was done once")
        offer = offer or self._remedy() or self._offer
        if offer.needs_target and self._target is None:
            self.target.setFocus()
            self.target.showPopup()
            return
        try:
            self._controller.submit(self._action(offer, who))
        except NoRangeError:
            self.options.yards.setFocus()
            return
        self._fight_after = self._controller.fight
        self.just_acted.start()
        self._leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field does the row, and Esc leaves it."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.go.click()
        elif event.key() == Qt.Key.Key_Escape:
            self._leave()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_height()
        return False

    def _fit_height(self) -> None:
        rows = (self._space.window.height() - theme.px(230)) // theme.px(120)
        self.table.make_room_for(max(2, min(rows, 8)))
        self._count_the_rest()

    def _count_the_rest(self) -> None:
        hidden = self.table.rows_out_of_sight
        self.more.setText(f"{hidden} more ↕" if hidden else "")

    def _leave(self) -> None:
        # Qt leaves a control lit, as if pointed at, once its list has closed.
        for control in (self.target, self.location, self.options.more):
            control.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
            control.update()
        self._space.line_wanted.emit("")

    def _rows(self, tab: Tab) -> list[Offer]:
        return [one for one in self.offers if one.tab is tab]

    def _open_tab(self, index: int) -> None:
        if index >= 0 and (tab := _TABS[index]) is not self._offer.tab:
            self._pick(
                Offer(Move.ATTACK, self._attack) if tab is Tab.ATTACK else self._rows(tab)[0]
            )
        self._leave()

    def _pick_row(self, index: int) -> None:
        self._pick(self._rows(self._offer.tab)[index])
        self._leave()

    def _do_row(self, index: int) -> None:
        self._pick_row(index)
        self.go.click()

    def _pick(self, offer: Offer) -> None:
        if offer.move is Move.ATTACK:
            self._attack, self._chosen = offer.attack, None
        else:
            self._chosen = offer
        self._show()

    def _target_chosen(self) -> None:
        chosen = self.target.value()
        self._is_on_self = chosen == self._controller.encounter.turn
        self.choose(self._target if self._is_on_self else chosen, self._attack)

    def _follow_picked_rows(self) -> None:
        if self._offer.spell and self._picked_group() != self._group:
            self._show()

    def _picked_group(self) -> tuple[str, ...]:
        return self._space.picked_ids if self._space.picked_ids[1:] else ()

    def _remedy(self) -> Offer | None:
        """What the picked attack needs first."""
        if not self._line.remedy or self._attack is None:
            return None
        return Offer(self._line.remedy, self._attack, self._attacks[self._attack].weapon)

    def _action(self, offer: Offer, who: Combatant) -> AnyAction:
        options = self.options.options_for(offer, self.location.value())
        if not offer.spell:
            return action_for(offer, who, self._target, options)
        subjects = self._group or tuple(filter(None, [self.target.value()]))
        cost, known = self.options.cost_of(offer.spell), self._controller.library.effects()
        return casting(who, offer.spell, cost, options.modifier, subjects, known)

    def _show(self) -> None:
        encounter, who, was_likely = self._controller.encounter, self.actor, self.is_likely
        if not encounter.get(self._target):
            self._target = None
        self._outside.setVisible(not who)
        self.pace.setVisible(bool(who))
        self._during_a_turn.setVisible(bool(who))
        self.offers, self.is_likely = [], False
        if who:
            self._show_turn(who, encounter)
        else:
            self._show_outside()
        self._space.choose(self._target, self._attack)
        if self.is_likely != was_likely:
            self._space.changed.emit()

    def _show_outside(self) -> None:
        has_ended, is_loose = self._space.has_ended, self._space.kind is PageKind.LOOSE
        can_leave = has_ended and not is_loose
        waiting = "Ready for round 1" if self._space.is_about_to_begin else "No fight is under way"
        self.title.set_text("The fight has ended" if can_leave else waiting)
        self.start.setText(_ENDED if can_leave else _HOW_TO_START)
        shown = {"next_turn": can_leave, "take_the_party": is_loose}
        for name, offered in self._offered.items():
            offered.setVisible(shown.get(name, not has_ended))

    def _show_turn(self, who: Combatant, encounter: Encounter) -> None:
        self.title.set_text(f"{who.name}’s turn")
        rules, target = encounter.rules, encounter.get(self._target)
        pace = status.move(who, rules)
        self.pace.setText(f"Move {pace.value or 0}")
        self.pace.setToolTip(tooltip(*reasons(pace, who)))
        self.offers = offers(who, self._order, self._attack, encounter)
        # One move in a hold leads to the next.
        in_a_hold = self._rows(Tab.HOLD)[:1] if self._chosen and self._chosen.foe else []
        wanted = self._chosen, *in_a_hold, Offer(Move.ATTACK, self._attack), self.offers[0]
        offer = self._offer = next(one for one in wanted if one and one in self.offers)
        for index, tab in enumerate(_TABS):
            # A call that changes nothing makes Qt forget to lay out the earlier changes.
            if self.tabs.isTabVisible(index) != bool(self._rows(tab)):
                self.tabs.setTabVisible(index, bool(self._rows(tab)))
                self.tabs.updateGeometry()
        self.tabs.setCurrentIndex(_TABS.index(offer.tab))
        self.options.show_for(who, offer, self._target, rules)
        self.location.offer(places_to_aim_at(target, offer.move), self.location.value())
        self.location.setVisible(offer.takes_a_location)
        self._show_targets(who, encounter)

        rows, fault = self._rows(offer.tab), ""
        try:
            options = [self.options.options_for(one, self.location.value()) for one in rows]
            if offer.spell:
                self.options.cost_of(offer.spell)
        except InputError as error:
            options, target, fault = [AttackOptions()] * len(rows), None, str(error)
        lines = [
            line_for(one, who, encounter.get(one.foe) or target, how, rules)
            for one, how in zip(rows, options, strict=True)
        ]
        line = self._line = lines[rows.index(offer)]
        self.table.show_lines(lines, rows.index(offer), who, target, rules)
        self._count_the_rest()

        refusal = fault or line.hindrance or ("" if line.needs_range else line.refusal)
        remark = refusal or line.refusal or self._hint(who, encounter)
        self.options.remark.set_text(" · ".join(filter(None, [self.options.in_words, remark])))
        restyle(self.options.remark, "tone", "alarm" if refusal else "accent")
        is_used = has_used_the_turn(who)
        self.go.setText((self._remedy() or offer).verb)
        is_meant = offer.move is Move.ATTACK or offer.tab is Tab.HOLD or offer == self._chosen
        self.is_likely = is_meant and not is_used and bool(line.remedy or not refusal)

    def _show_targets(self, who: Combatant, encounter: Encounter) -> None:
        is_a_spell = self._offer.spell is not None
        self._group = self._picked_group() if is_a_spell else ()
        others = (one for one in encounter.combatants if is_a_spell or one.id != who.id)
        names: dict[str | None, str] = {
            None: "No target",
            **{one.id: f"on {one.name}" for one in others},
        }
        self.target.offer(
            {None: f"on the {len(self._group)} picked"} if self._group else names,
            who.id if is_a_spell and self._is_on_self else self._target,
        )
        self.target.setVisible(is_a_spell or self._offer.needs_target)

    def _hint(self, who: Combatant, encounter: Encounter) -> str:
        if cause := status.why_cannot(who, encounter.rules):
            return f"{who.name} {cause}"
        if has_used_the_turn(who):
            return "This turn is used."
        if not (self._attacks or self._chosen or self._offer.foe):
            return "No attack is on the sheet. Type the damage in the line below."
        if not self._offer.needs_target:
            return ""
        if self._target is None:
            return "Click the target in the list on the left."
        if Move.ATTACK in who.moves:
            return f"{count(attacks_left(who), 'attack')} left"
        if feint := who.level_of(Condition.FEINTED, self._target):
            return f"Feint: {signed(-feint)} to defend"
        # Where nobody has been given another side, sides say nothing.
        enemies = [one.id for one in encounter.combatants if not one.sides_with(who)]
        return "The target is on the same side." if enemies and self._target not in enemies else ""
