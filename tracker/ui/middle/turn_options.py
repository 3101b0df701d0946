"""How the picked row of the turn card is done: its fields, and the Options menu."""

from collections.abc import Iterable
from functools import partial

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from tracker.describe.moves import what_a_move_does
from tracker.dice.damage import DamageType
from tracker.entry.attack_options import Option, combined
from tracker.entry.effect_commands import usual_cost
from tracker.entry.turn_choice import Offer
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.base import Yards, cause_of
from tracker.model.combatant import Combatant
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move, Tab
from tracker.model.sheet import Spell
from tracker.model.switches import Switches
from tracker.rules.armament import attacks_of, damage_text_of, takes_points
from tracker.rules.close_combat import bodily_attack
from tracker.rules.move_needs import open_moves, rules_out
from tracker.text import capital, signed
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import ElidedLabel, Label, holder, row
from tracker.ui.widgets.buttons import MenuButton
from tracker.ui.widgets.forms import NumberField, blaming, whole_number

_MODIFIERS = [Option("modifier", n) for n in (4, 3, 2, 1, *range(-1, -11, -1))]
_YARDS: TypeAdapter[float] = TypeAdapter(Yards)
_MOST_COST = 999


class TurnOptions(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.yards = NumberField("Range in yards", "yards", width=50)
        self.shots = NumberField("Shots", "1", width=36)
        self.energy = NumberField("Energy", "1", width=36)
        self.speed = NumberField("Closing speed in yards a second", width=36)
        self.cost = NumberField("Cost in FP", width=36)
        captions = {
            self.yards: "Range",
            self.shots: "Shots",
            self.energy: "Energy",
            self.speed: "Closing speed",
            self.cost: "FP",
        }
        self._boxes = {
            one: holder(row(Label(text), one, spacing=4)) for one, text in captions.items()
        }
        self.menu = QMenu(self)
        self.more = MenuButton("Options", self.menu)
        self.remark = ElidedLabel(tone="muted")
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(*self._boxes.values(), self.remark)
        layout.setStretchFactor(self.remark, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFixedHeight(theme.px(25))
        self._chosen: list[Option] = []
        self._who: Combatant | None = None
        self._offer = Offer(None)
        self._rules = Switches()
        # The target, and the range to it that the fight remembers.
        self._known: tuple[str | None, float | None] = None, None
        self.menu.aboutToShow.connect(self._fill_menu)
        for field in self._boxes:
            field.textChanged.connect(self.changed)

    def reset(self) -> None:
        self._chosen, self._offer = [], Offer(None)
        with QSignalBlocker(self):
            self.yards.set_value(self._known[1])

    def show_for(self, who: Combatant, offer: Offer, target: str | None, rules: Switches) -> None:
        yards = who.ranges.get(target or "")
        was_typed_first = self._known[0] is None and yards is None
        with QSignalBlocker(self):
            if self._known != (target, yards) and not was_typed_first:
                self.yards.set_value(yards)
            if offer != self._offer:
                self.shots.clear()
                self.energy.clear()
                self.speed.set_value(who.sheet.basic_move)
                self.cost.set_value(offer.spell and usual_cost(who, offer.spell))
        self._who, self._offer, self._known, self._rules = who, offer, (target, yards), rules
        attack = self._attack_of(offer)
        made = attack if offer.move is Move.ATTACK else None
        wanted = {
            self.yards: attack and attack.is_ranged and offer.needs_target,
            self.shots: made and made.is_ranged and made.rate_of_fire > 1,
            self.energy: made and takes_points(who, made),
            self.speed: offer.move is Move.SLAM,
            self.cost: offer.spell,
        }
        for field, box in self._boxes.items():
            box.setVisible(bool(wanted[field]))
        self.more.setVisible(bool(made or offer.bodily or offer.spell))

    @property
    def in_words(self) -> str:
        """The chosen options that go with the picked row."""
        fitting = self._on_offer(self._offer)
        return ", ".join(_name(one) for one in self._chosen if one in fitting)

    def options_for(self, offer: Offer, location: str | None) -> AttackOptions:
        """Raises InputError for a field that cannot be read."""
        fitting = self._on_offer(offer) if self._chosen else []
        given = [one for one in self._chosen if one in fitting]
        attack = self._attack_of(offer)
        if offer.bodily:
            given.append(Option("move", offer.bodily))
        if offer == self._offer and offer.move is Move.SLAM:
            given.append(Option("yards", whole_number(self.speed)))
        if location and offer.takes_a_location:
            given.append(Option("location", location))
        if attack and attack.is_ranged and offer.needs_target and self._is_shown(self.yards):
            given += self._distance()
        for name, field in (("shots", self.shots), ("points", self.energy)):
            if offer == self._offer and (typed := whole_number(field)) is not None:
                given.append(Option(name, typed))
        return combined(given)

    def cost_of(self, spell: Spell) -> int:
        cost = whole_number(self.cost)
        if cost is None:
            raise InputError(f"Give the FP that {spell.name} costs")
        if not 0 <= cost <= _MOST_COST:
            raise InputError(f"A spell costs from 0 to {_MOST_COST} FP")
        return cost

    def toggle(self, option: Option) -> None:
        """It takes the place of any that it cannot go with."""
        kept = [one for one in self._chosen if _go_together(one, option)]
        self._chosen = kept if option in self._chosen else [*kept, option]
        self.changed.emit()

    def _is_shown(self, field: NumberField) -> bool:
        return not self._boxes[field].isHidden()

    def _attack_of(self, offer: Offer) -> Attack | None:
        if self._who and offer.bodily:
            return bodily_attack(self._who, offer.bodily, AttackOptions())
        return (
            attacks_of(self._who)[offer.attack] if self._who and offer.attack is not None else None
        )

    def _distance(self) -> list[Option]:
        """Nothing for the range that is remembered, which the rules supply."""
        with blaming(self.yards):
            try:
                yards = (text := self.yards.value()) and _YARDS.validate_python(text)
            except ValidationError as error:
                raise InputError(f"Range: {cause_of(error)}") from None
        return [] if yards in (None, self._known[1]) else [Option("yards", yards)]

    def _on_offer(self, offer: Offer) -> list[Option]:
        attack = self._attack_of(offer)
        if not (self._who and attack and (offer.move is Move.ATTACK or offer.bodily)):
            return _MODIFIERS if offer.spell else []
        moves = [
            Option("move", move, level=level)
            for move in open_moves(self._who, attack, self._rules)
            if move.rule.word and move.rule.tab in (Tab.ATTACK, Tab.OPTION)
            if not (
                offer.bodily and (rules_out(move, offer.bodily) or rules_out(offer.bodily, move))
            )
            for level in ((1, 2, 3) if move.rule.has_levels else (1,))
        ]
        damage = damage_text_of(self._who, attack)
        types = DamageType if damage and not damage.stated_type else ()
        return [*moves, *_MODIFIERS, *(Option("damage_type", one) for one in types)]

    def _fill_menu(self) -> None:
        for submenu in self.menu.findChildren(QMenu):
            submenu.deleteLater()
        self.menu.clear()
        on_offer = self._on_offer(self._offer)
        for tab in (Tab.ATTACK, Tab.OPTION):
            of_tab = (o for o in on_offer if isinstance(o.value, Move) and o.value.rule.tab is tab)
            self._list(self.menu, of_tab)
            self.menu.addSeparator()
        for field, title in (("modifier", "Modifier"), ("damage_type", "Type of damage")):
            if inside := [one for one in on_offer if one.field == field]:
                self._list(self.menu.addMenu(title), inside)

    def _list(self, menu: QMenu, options: Iterable[Option]) -> None:
        attack = self._attack_of(self._offer)
        is_ranged = bool(attack and attack.is_ranged)
        for one in options:
            label = _name(one)
            if isinstance(one.value, Move):
                label += f": {what_a_move_does(one.value, one.level, is_ranged)}"
            action = menu.addAction(label, partial(self.toggle, one))
            action.setCheckable(True)
            action.setChecked(one in self._chosen)


def _name(option: Option) -> str:
    match option.value:
        case Move() as move:
            return f"{move.rule.name} {option.level}" if move.rule.has_levels else move.rule.name
        case DamageType() as kind:
            return capital(kind.label)
    return f"{signed(int(str(option.value)))} to skill"


def _go_together(one: Option, other: Option) -> bool:
    if isinstance(one.value, Move) and isinstance(other.value, Move):
        clashes = rules_out(one.value, other.value) or rules_out(other.value, one.value)
        return one.value is not other.value and not clashes
    return one.field != other.field
