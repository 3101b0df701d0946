"""Which locations a piece of armor covers, set by one click, on the figure or in a list."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tracker.model.armor import ArmorPiece
from tracker.model.body import BodyPlan, Role
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import column, row
from tracker.ui.widgets.body_figure import BodyFigure
from tracker.ui.widgets.dialog import small_button

_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_USUAL = {
    "Torso only": (Role.TORSO, Role.VITALS),
    "Torso, groin": (Role.TORSO, Role.VITALS, Role.GROIN),
    "All but eyes": None,
    "Skull": (Role.SKULL,),
    "Skull, face": (Role.SKULL, Role.FACE),
    "Arms": (Role.ARM,),
    "Legs": (Role.LEG,),
    "Hands": (Role.HAND,),
    "Feet": (Role.FOOT,),
}


class Coverage(QWidget):
    changed = Signal()

    def __init__(self, body: BodyPlan) -> None:
        super().__init__()
        self._body, self._piece = body, ArmorPiece()
        self.figure, self.list = BodyFigure(width=120), QListWidget()
        self.list.setAccessibleName("Locations covered")
        self.list.setProperty("bare", True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._usual = {
            small_button(text, partial(self._cover_only, roles), f"Cover: {text}"): roles
            for text, roles in _USUAL.items()
        }
        layout = row(column(*self._usual, 1, spacing=2), self.figure, self.list)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.figure.picked.connect(self._toggle)
        self.list.itemChanged.connect(self._ticked)

    def load(self, piece: ArmorPiece, body: BodyPlan) -> None:
        self._piece, self._body = piece, body
        for made, roles in self._usual.items():
            made.setEnabled(not roles or any(one.role in roles for one in body.locations))
        self.list.clear()
        for location in body.locations:
            item = QListWidgetItem(location.name)
            item.setCheckState(_STATES[piece.covers(location)])
            self.list.addItem(item)
        self._paint()

    def locations(self) -> tuple[str, ...] | None:
        """By role where a whole role is ticked, so that the piece fits other bodies too."""
        ticked, everywhere = self._ticked_ids(), self._body.locations
        if ticked == [one.id for one in everywhere if self._piece.covers(one)]:
            return self._piece.locations
        here = {name for one in everywhere for name in (one.id, one.role)}
        before = self._piece.locations
        if before is None:
            before = tuple(role for role in Role if role is not Role.EYE)
        names = [name for name in before if name not in here]
        for location in (one for one in everywhere if one.id in ticked):
            whole_role = all(one.id in ticked for one in everywhere if one.role is location.role)
            names.append(location.role if whole_role else location.id)
        return tuple(dict.fromkeys(map(str, names)))

    def _cover_only(self, roles: tuple[Role, ...] | None) -> None:
        self.load(self._piece.but(locations=roles and tuple(map(str, roles))), self._body)
        self.changed.emit()

    def _ticked_ids(self) -> list[str]:
        return [
            location.id
            for line, location in enumerate(self._body.locations)
            if self.list.item(line).checkState() == Qt.CheckState.Checked
        ]

    def _toggle(self, place: str) -> None:
        line = [location.id for location in self._body.locations].index(place)
        self.list.item(line).setCheckState(_STATES[place not in self._ticked_ids()])

    def _ticked(self) -> None:
        self._paint()
        self.changed.emit()

    def _paint(self) -> None:
        ticked = self._ticked_ids()
        fills = {
            location.id: theme.tone("accent" if location.id in ticked else "chip")
            for location in self._body.locations
        }
        self.figure.show_body(self._body, fills)
