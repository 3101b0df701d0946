"""One combatant's armor, with a row for all the locations that are protected alike."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal

from tracker.model.body import Location
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules.anatomy import present_locations
from tracker.text import capital
from tracker.ui.widgets import theme
from tracker.ui.widgets.armor_cell import armor_cell, armor_heading
from tracker.ui.widgets.cells import PADDING, STRETCH, Cell, CellTable

_ROW_HEIGHT = 20
_FIGURE_WIDTH = 60
_MOST_NAMES = 4
_OTHER_SIDE = {"Left": "Right", "Right": "Left"}


class ArmorGroups(CellTable):
    location_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__("Armor", {"Armor": STRETCH, "DR": _FIGURE_WIDTH}, row_height=_ROW_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(CellTable.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The locations of each row.
        self.groups: list[list[Location]] = []
        self.at: dict[str, Cell] = {}
        self._made_from: object = None
        self.clicked.connect(
            lambda index: self.location_chosen.emit(self.groups[index.row()][0].id)
        )

    def show_combatant(self, who: Combatant, rules: Switches) -> None:
        """Kept from one hit to the next, since it is the panel's slowest part."""
        present = list(present_locations(who))
        made_from = (who.sheet, present, who.wear, who.cover, who.effects, rules)
        if made_from == self._made_from:
            return
        self._made_from = made_from
        self.at = {one.id: armor_cell(who, one, rules) for one in who.sheet.body.locations}
        alike: dict[str, list[Location]] = {}
        for location in present:
            alike.setdefault(self.at[location.id].text, []).append(location)
        self.groups = list(alike.values())
        labels = [_in_a_line(group) for group in self.groups]
        largest = max(self.groups, key=lambda group: len(_names(group)), default=[])
        if len(_names(largest)) > _MOST_NAMES:
            place = self.groups.index(largest)
            self.groups.append(self.groups.pop(place))
            del labels[place]
            labels.append("Everywhere else" if labels else "Everywhere")
        self.cells.rename(1, armor_heading(rules))
        self.show_rows(
            [
                (Cell(label, _in_a_line(group)), Cell(self.at[group[0].id].text, self._why(group)))
                for label, group in zip(labels, self.groups, strict=True)
            ]
        )
        widths = (theme.text_width(text, theme.font()) + 2 * PADDING for text in alike)
        self.setColumnWidth(1, max([theme.px(_FIGURE_WIDTH), *widths]))
        rows = theme.px(_ROW_HEIGHT) * len(labels)
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows)

    def _why(self, group: Sequence[Location]) -> str:
        """Different pieces can add up to the same figure."""
        workings: dict[str, list[Location]] = {}
        for location in group:
            workings.setdefault(self.at[location.id].tip, []).append(location)
        return "\n\n".join(f"{_in_a_line(places)}\n{tip}" for tip, places in workings.items())


def _in_a_line(locations: Sequence[Location]) -> str:
    names = (name.lower() if name[1:].islower() else name for name in _names(locations))
    return capital(", ".join(names))


def _names(locations: Sequence[Location]) -> list[str]:
    """A left and a right become one plural."""
    given = [location.name for location in locations]
    names = []
    for name in given:
        side, _, noun = name.partition(" ")
        if side in _OTHER_SIDE and f"{_OTHER_SIDE[side]} {noun}" in given and noun[-1:].isalpha():
            names.append(f"{noun.removesuffix('s')}s".replace("foots", "feet"))
        else:
            names.append(name)
    return list(dict.fromkeys(names))
