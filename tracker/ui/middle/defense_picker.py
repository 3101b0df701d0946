"""The defenses that are open against an attack, and the tick for a retreat or a drop."""

from functools import partial
from typing import NamedTuple, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.describe.terms import basis
from tracker.model.answer import Answer
from tracker.model.exchange import Defense, DefenseChoice, Exchange
from tracker.rules.defense_roll import highest, way_to_give_ground
from tracker.text import capital, number
from tracker.ui.widgets.basic import button, row, tooltip
from tracker.ui.widgets.forms import Tick

_TIPS = {
    "retreat": "A step back, which holds against this attacker until the defender's next turn",
    "drop": "A Dodge at +3, which ends prone",
}


class Picked(NamedTuple):
    # None is the highest.
    defense: Defense | None = None
    gives_ground: bool = False


class DefensePicker(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._exchange: Exchange | None = None
        # What was clicked, and that with any typed words laid over it.
        self.picked = self._in_force = Picked()
        self.buttons = {one: button("", partial(self._pick, one)) for one in get_args(Defense)}
        for made in self.buttons.values():
            made.setCheckable(True)
            made.setProperty("small", True)
        self.tick = Tick("Retreat")
        self.tick.clicked.connect(self._tick)
        layout = row(*self.buttons.values(), self.tick, 1, spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def choice(self) -> DefenseChoice:
        defenses = self._open(self._in_force.gives_ground)
        return highest([one for one in defenses if self._in_force.defense in (None, one.defense)])

    def show_choices(self, exchange: Exchange, picked: Picked) -> None:
        self._exchange = exchange
        way = way_to_give_ground(exchange)
        self.tick.setText(capital(way))
        self.tick.setAccessibleName(capital(way))
        self.tick.setToolTip(_TIPS[way])
        self.tick.setVisible(bool(self._open(gives_ground=True)))
        self.picked = self._show(picked)

    def follow(self, words: Answer) -> None:
        """Show what a typed defense comes to, for as long as it stands in the field."""
        gives_ground = bool(words.giving_ground) or self.picked.gives_ground
        self._show(Picked(words.defense or self.picked.defense, gives_ground))

    def completed(self, answer: Answer) -> Answer:
        """With what was clicked, wherever the answer does not say."""
        assert self._exchange
        way = way_to_give_ground(self._exchange) if self.picked.gives_ground else None
        return answer.but(
            defense=answer.defense or self._in_force.defense,
            giving_ground=answer.giving_ground or way,
        )

    def _open(self, gives_ground: bool) -> list[DefenseChoice]:
        assert self._exchange
        return [one for one in self._exchange.choices if one.gives_ground == gives_ground]

    def _pick(self, defense: Defense) -> None:
        self.picked = self._show(self._in_force._replace(defense=defense))
        self.clicked.emit()

    def _tick(self, is_ticked: bool) -> None:
        self.picked = self._show(self._in_force._replace(gives_ground=is_ticked))
        self.clicked.emit()

    def _show(self, wanted: Picked) -> Picked:
        """Returns as much of it as can be had."""
        gives_ground = wanted.gives_ground and bool(self._open(gives_ground=True))
        standing = {one.defense: one for one in self._open(gives_ground=False)}
        offered = {one.defense: one for one in self._open(gives_ground)}
        self._in_force = Picked(wanted.defense if wanted.defense in offered else None, gives_ground)
        self.tick.setChecked(gives_ground)
        for defense, made in self.buttons.items():
            made.setVisible(defense in standing)
            made.setEnabled(defense in offered)
            made.setChecked(defense == self.choice.defense)
            if choice := offered.get(defense) or standing.get(defense):
                made.setText(f"{capital(defense)} {number(choice.target)}")
                weapon = f"With {choice.weapon.name}" if choice.weapon else ""
                made.setToolTip(tooltip(weapon, basis(choice.terms)))
        return self._in_force
