"""A piece's DR, typed as the books print it, with what a split means in words beside it."""

import contextlib
import re

from PySide6.QtWidgets import QWidget

from tracker.describe.armor import book_figure
from tracker.errors import InputError
from tracker.importers.armor_figure import (
    DR_FIGURE,
    Split,
    split_of,
    stops_bullets,
    usual_split,
    with_split,
)
from tracker.model.armor import ArmorPiece
from tracker.model.base import MAX_SCORE
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, row
from tracker.ui.widgets.forms import Choice, Field, Form, Tick, blaming


class DrField(QWidget):
    def __init__(self, form: Form, flexible: Tick, ballistic: Tick) -> None:
        """`form` has the piece's name, and these two ticks."""
        super().__init__()
        self._form = form
        self.field = form.add("dr", Field("DR", "0", width=80))
        self.meaning = Choice("What the two figures mean", dict.fromkeys(Split, ""))
        self.meaning.setFixedWidth(theme.px(350))
        self._hint = Label("As the book prints it: 6, 4/2* or 12/5*", "muted")
        # Each follows the figure until the GM, or the piece as it came, says otherwise.
        self._knows_meaning = self._knows_ballistic = False
        line = row(self.field, self.meaning, self._hint, 1)
        line.setContentsMargins(0, 0, 0, 0)
        self.setLayout(line)
        self.field.textEdited.connect(self._guess)
        form.field("name").textEdited.connect(self._guess)
        flexible.clicked.connect(self._star)
        ballistic.clicked.connect(self._ballistic_clicked)
        self.meaning.activated.connect(self._meaning_picked)

    def load(self, piece: ArmorPiece) -> None:
        split = split_of(piece)
        self._form.load([("dr", book_figure(piece) if piece.dr or split or piece.flexible else "")])
        self.meaning.set_value(split and split[2])
        self._knows_meaning = split is not None
        self._knows_ballistic = piece.ballistic != self._seems_ballistic()

    def piece(self) -> ArmorPiece:
        """One with nothing but this DR."""
        high, low = self._figures()
        self.meaning.setVisible(low is not None)
        self._hint.setVisible(low is None)
        if low is None:
            return ArmorPiece(dr=high)
        self.meaning.set_options({one: one.words(high, low) for one in Split})
        return with_split(ArmorPiece(dr=high), low, self.meaning.value())

    def _figures(self) -> tuple[int, int | None]:
        with blaming(self.field):
            found = re.fullmatch(DR_FIGURE, re.sub(r" *([/*]) *", r"\1", self.field.value() or "0"))
            if not found:
                raise InputError("DR: type it as the book prints it, such as 6, 4/2* or 12/5*")
            high, low = int(found[1]), int(found[2]) if found[2] else None
            if high > MAX_SCORE:
                raise InputError(f"DR: should be at most {MAX_SCORE:,}")
            if low is not None and low > high:
                raise InputError(f"DR: the higher figure comes first, as in {low}/{high}")
        return high, low

    def _seems_ballistic(self) -> bool:
        is_against_bullets = self.meaning.value() is Split.HIGH_AGAINST_BULLETS
        return "*" in self.field.text() and is_against_bullets and stops_bullets(self.piece())

    def _guess(self) -> None:
        form = self._form
        form.load([("flexible", "*" in self.field.text())])
        with contextlib.suppress(InputError):
            if not self._knows_meaning:
                is_ballistic = self._knows_ballistic and bool(form["ballistic"].value())
                name, high = form.field("name").text(), self._figures()[0]
                self.meaning.set_value(usual_split(name, high, is_ballistic))
            if not self._knows_ballistic:
                form.load([("ballistic", self._seems_ballistic())])
        form.changed.emit()

    def _star(self, is_flexible: bool) -> None:
        figure = (self.field.value() or "").replace("*", "")
        self.field.setText(f"{figure or 0}*" if is_flexible else figure)

    def _ballistic_clicked(self) -> None:
        self._knows_ballistic = True
        self._guess()

    def _meaning_picked(self) -> None:
        self._knows_meaning = True
        self._guess()
