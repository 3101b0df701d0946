"""One combatant's effects, each edited, shown or removed by a click, and its cover and wear."""

from PySide6.QtCore import QModelIndex, Qt, Signal

from tracker.describe.effects import armor_layers, listed_effects, time_left, what_it_does
from tracker.model.combatant import Combatant
from tracker.model.effect import Effect
from tracker.rules.effects import is_the_gms_own
from tracker.ui.widgets import theme
from tracker.ui.widgets.cells import STRETCH, Cell, Row
from tracker.ui.widgets.wrapping_table import WrappingTable

_COLUMNS = {"Effects and layers": 128, "Does": STRETCH, "Left": 92, "Players": 56, "": 28}
_ROW_HEIGHT = 20
_MOST_ROWS_SHOWN = 4


class EffectList(WrappingTable):
    # Each with the combatant and the effect.
    edit_wanted = Signal(object, object)
    showing_wanted = Signal(object, object)
    removal_wanted = Signal(object, object)

    def __init__(self) -> None:
        super().__init__("Effects and layers", _COLUMNS, row_height=_ROW_HEIGHT)
        self._who: Combatant | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(WrappingTable.SelectionMode.NoSelection)
        self.clicked.connect(self._click)

    def show_combatant(self, who: Combatant | None) -> None:
        self._who = who
        rows = [_row(effect) for effect in listed_effects(who)] if who else []
        for name, present, about in armor_layers(who) if who else ():
            rows.append((Cell(name), Cell(about, tone="muted"), Cell(present), Cell(), Cell()))
        self.show_rows(rows)
        self.fit_column(2, 40)
        self.setVisible(bool(rows))

    def fit_rows(self) -> None:
        """In a low window it scrolls, so as to leave room for the wounds."""
        super().fit_rows()
        unwrapped = theme.px(_ROW_HEIGHT) * min(self.cells.rowCount(), _MOST_ROWS_SHOWN)
        shown = min(self.verticalHeader().length(), max(unwrapped, self.window().height() // 8))
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + shown)

    def _click(self, index: QModelIndex) -> None:
        if self._who and index.row() < len(listed_effects(self._who)):
            effect, column = listed_effects(self._who)[index.row()], list(_COLUMNS)[index.column()]
            if column == "Players":
                if is_the_gms_own(effect):
                    self.showing_wanted.emit(self._who, effect)
            else:
                (self.edit_wanted if column else self.removal_wanted).emit(self._who, effect)


def _for_players(effect: Effect) -> Cell:
    if not is_the_gms_own(effect):
        return Cell("Shown", "The players are always told of this effect", "muted")
    if effect.shown:
        return Cell("Shown", f"Click to hide {effect.name} from the players", "accent")
    return Cell("Hidden", f"Click to show {effect.name} to the players", "accent")


def _row(effect: Effect) -> Row:
    does = what_it_does(effect)
    tip = "\n".join(filter(None, [effect.name, does, time_left(effect), "Click to edit"]))
    return (
        Cell(effect.name, tip, "accent"),
        Cell(does, tip),
        Cell(time_left(effect), tip),
        _for_players(effect),
        Cell("×", f"Remove {effect.name}", "muted", bold=True),
    )
