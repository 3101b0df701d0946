"""The turn card's lower row: range and shots, and the rare options behind a button."""

import contextlib
from functools import partial

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from tracker.describe.moves import move_label
from tracker.dice.damage import Damage, DamageType
from tracker.entry.attack_options import Option, read_options, split_words
from tracker.errors import InputError
from tracker.model.base import Yards, cause_of
from tracker.model.moves import Move, Need, Tab
from tracker.text import capital, count, signed
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import ElidedLabel, Label, holder, row
from tracker.ui.widgets.buttons import CommandButton, MenuButton
from tracker.ui.widgets.forms import Field, NumberField, blaming, whole_number

_MODIFIERS = {f"{n:+}": signed(n) for n in (4, 3, 2, 1, *range(-1, -11, -1))}
_POINTS = {str(points): count(points, "point") for points in range(1, 10)}
_TYPES = {kind.value: capital(kind.label) for kind in DamageType}
_YARDS: TypeAdapter[float] = TypeAdapter(Yards)


def _options(is_ranged: bool) -> dict[str, str]:
    """By the words that each types into the field."""
    unfit = Need.MELEE if is_ranged else Need.RANGED
    return {
        f"{move.rule.word} {level}" if move.rule.has_levels else move.rule.word: move_label(
            move, level
        )
        for move in Move
        if move.rule.tab is Tab.OPTION and unfit not in move.rule.needs
        for level in ((1, 2, 3) if move.rule.has_levels else (1,))
    }


class TurnOptions(QWidget):
    changed = Signal()

    def __init__(self, ready: QAction) -> None:
        super().__init__()
        self.yards = NumberField("Range in yards", "yards", width=54)
        self.shots = NumberField("Shots", "1", width=40)
        self.words = Field("Options", "deceptive 2, side, −1")
        self.words.setMinimumWidth(theme.px(60))
        self.words.setMaximumWidth(theme.px(170))
        self.menu = QMenu(self)
        self.more = MenuButton("Options", self.menu)
        self.more.setProperty("small", True)
        self.ready = CommandButton(ready, "Ready")
        self.ready.setProperty("small", True)
        self.remark = ElidedLabel(tone="muted")
        self._ranged = holder(row(Label("Range"), self.yards, Label("Shots"), self.shots))
        # The picked attack's, which may need points of energy or a type.
        self.damage: Damage | None = None
        self._is_ranged = False
        self._remembered: tuple[str | None, float | None] = None, None
        layout = row(self.more, self.words, self._ranged, self.ready, self.remark)
        for shared, share in ((self.words, 1), (self.remark, 2)):
            shared.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.setStretchFactor(shared, share)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.fields = self.yards, self.shots, self.words
        for field in self.fields:
            field.textChanged.connect(self.changed)

    def reset(self) -> None:
        with QSignalBlocker(self):
            self.words.clear()
            self.shots.clear()
            self.yards.set_value(self._remembered[1])

    def show_for(self, is_ranged: bool, target: str | None, yards: float | None) -> None:
        """`yards` is the range that is remembered to the target."""
        self._is_ranged = is_ranged
        self._ranged.setVisible(is_ranged)
        was_typed_first = self._remembered[0] is None and yards is None
        if self._remembered != (target, yards) and not was_typed_first:
            with QSignalBlocker(self):
                self.yards.set_value(yards)
        self._remembered = target, yards
        self.yards.setPlaceholderText("yards" if yards is None else f"{yards:g}")

    def typed(self) -> list[Option]:
        with blaming(self.words):
            return read_options(self.words.text())

    def lacks_points(self) -> bool:
        is_per_point = bool(self.damage and self.damage.per_point)
        return is_per_point and all(one.field != "points" for one in self.typed())

    def distance(self) -> list[Option]:
        """Nothing for the range that is remembered, which the rules supply."""
        text = self.yards.value()
        with blaming(self.yards):
            if text is None or not self._is_ranged:
                return []
            try:
                yards = _YARDS.validate_python(text)
            except ValidationError as error:
                raise InputError(f"Range: {cause_of(error)}") from None
        return [] if yards == self._remembered[1] else [Option("yards", yards)]

    def burst(self) -> list[Option]:
        shots = whole_number(self.shots) if self._is_ranged else None
        return [] if shots is None else [Option("shots", shots)]

    def _fill_menu(self) -> None:
        for submenu in self.menu.findChildren(QMenu):
            submenu.deleteLater()
        self.menu.clear()
        self._offer(self.menu, _options(self._is_ranged))
        self._offer(self.menu.addMenu("Modifier"), _MODIFIERS)
        if self.damage and self.damage.per_point:
            self._offer(self.menu.addMenu("Points of energy"), _POINTS)
        if self.damage and not self.damage.stated_type:
            self._offer(self.menu.addMenu("Type of damage"), _TYPES)

    def _offer(self, menu: QMenu, labels: dict[str, str]) -> None:
        given = []
        with contextlib.suppress(InputError):
            given = [(one.field, one.value, one.level) for one in self.typed()]
        for words, label in labels.items():
            (option,) = read_options(words)
            action = menu.addAction(label)
            action.setCheckable(True)
            action.setChecked((option.field, option.value, option.level) in given)
            action.triggered.connect(partial(self._set, option, words, action.isChecked()))

    def _set(self, new: Option, words: str, was_on: bool, _checked: bool = False) -> None:
        """In place of whatever was typed for the same option."""
        kept = split_words(self.words.text())
        with contextlib.suppress(InputError):
            options, typed, kept = self.typed(), kept, []
            for option in options:
                if option.field != new.field or (new.field == "move" and option.value != new.value):
                    kept += typed[: option.length]
                typed = typed[option.length :]
        self.words.setText(" ".join(kept if was_on else [*kept, words]))
