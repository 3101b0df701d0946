"""The roster with its fold for those who are out, or with nobody in it, the ways to begin."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.model.conditions import Condition
from tracker.ui.panels.roster import Roster
from tracker.ui.widgets.basic import Card, Label, button, column, holder, row
from tracker.ui.widgets.buttons import CommandButton, MenuButton

_WAYS_TO_BEGIN = {
    "example": "Open the example",
    "add": "Add combatants",
    "paste": "Paste a stat block",
    "import": "Import sheets",
}


class RosterCard(Card):
    def __init__(self, roster: Roster, actions: Mapping[str, QAction], recent: QMenu) -> None:
        super().__init__()
        self._roster = roster
        self.fold = button("", lambda: roster.unfold(not roster.is_unfolded))
        self.fold.setProperty("fold", True)
        self.ways = {
            name: CommandButton(actions[name], text, primary=name == "example")
            for name, text in _WAYS_TO_BEGIN.items()
        }
        self.recent = MenuButton("Recent fights", recent)
        self.fold.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        first, *others = self.ways.values()
        lines = (
            row(1, Label("No one is here yet.", size=17, bold=True), 1),
            row(1, Label("Character sheets can also be dropped on this window.", "muted"), 1),
            row(1, first, self.recent, 1),
            row(1, *others, 1),
        )
        self.start = holder(column(1, *lines, 1, spacing=10))
        self.fill(roster, self.fold, self.start)
        self.body.setSpacing(0)
        roster.folded.connect(self._refresh)

    def _refresh(self) -> None:
        is_empty, out = not self._roster.cells.rowCount(), self._roster.out_of_the_fight()
        self.start.setVisible(is_empty)
        self._roster.setVisible(not is_empty)
        reserves = sum(who.is_(Condition.IN_RESERVE) for who in out)
        counts = {"out of the fight": len(out) - reserves, "in reserve": reserves}
        words = " · ".join(f"{number} {what}" for what, number in counts.items() if number)
        self.fold.setText(f"{'▾' if self._roster.is_unfolded else '▸'} {words}")
        self.fold.setVisible(bool(out))
