"""The roster with its fold for those who are out, or with nobody in it, the ways to begin."""

from PySide6.QtCore import Qt

from tracker.fight.roster import Reorder
from tracker.model.conditions import Condition
from tracker.ui.roster.table import Roster
from tracker.ui.widgets.basic import Card, Label, button, column, holder, row
from tracker.ui.widgets.buttons import CommandButton
from tracker.ui.workspace import Workspace

_WAYS_TO_BEGIN = {
    "example": "Open the example",
    "add": "Add combatants",
    "paste": "Paste a stat block",
    "import": "Import sheets",
}


class RosterPanel(Card):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, actions = space, space.commands.actions
        self.table = self._roster = roster = Roster(compact=False)
        self._timeline = space.controller.timeline
        roster.picked.connect(lambda: space.pick(who.id for who in roster.selected()))
        roster.pointed_at.connect(space.pointed_at)
        roster.dragged.connect(self._move_before)
        roster.doubleClicked.connect(lambda: actions["hit"].trigger())
        roster.addActions(space.commands.pick("hit", "edit_sheet", "give_turn", "remove"))
        roster.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        space.arrow_pressed.connect(roster.keyPressEvent)
        self.fold = button("", lambda: roster.unfold(not roster.is_unfolded))
        self.fold.setProperty("fold", True)
        self.ways = {
            name: CommandButton(actions[name], text, primary=name == "example")
            for name, text in _WAYS_TO_BEGIN.items()
        }
        self.fold.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        first, *others = self.ways.values()
        lines = (
            row(1, Label("No one is here yet.", size=17, bold=True), 1),
            row(1, Label("Character sheets can also be dropped on this window.", "muted"), 1),
            row(1, first, 1),
            row(1, *others, 1),
        )
        self.start = holder(column(1, *lines, 1, spacing=10))
        self.fill(roster, self.fold, self.start)
        self.body.setSpacing(0)
        roster.folded.connect(self._refresh)

    def refresh(self, subject: str | None) -> None:
        """Follow the fight, and pick whom the change was about, if anyone."""
        controller = self._space.controller
        if controller.timeline is not self._timeline:
            self._timeline = controller.timeline
            self.table.start_afresh()
        self.table.show_encounter(controller.encounter, subject)
        self._space.pick(who.id for who in self.table.selected())

    def show_picked(self) -> None:
        """Follow the workspace, in which another panel may have picked rows or a target."""
        self.table.mark_target(self._space.target)
        if {who.id for who in self.table.selected()} != set(self._space.picked_ids):
            self.table.select(self._space.picked_ids)

    def _move_before(self, other: str | None) -> None:
        move = Reorder(combatants=self._space.picked_ids, before=other)
        self._space.commands.attempt(lambda: self._space.controller.submit(move))

    def _refresh(self) -> None:
        is_empty, out = not self._roster.cells.rowCount(), self._roster.out_of_the_fight()
        self.start.setVisible(is_empty)
        self._roster.setVisible(not is_empty)
        reserves = sum(who.is_(Condition.IN_RESERVE) for who in out)
        counts = {"out of the fight": len(out) - reserves, "in reserve": reserves}
        words = " · ".join(f"{number} {what}" for what, number in counts.items() if number)
        self.fold.setText(f"{'▾' if self._roster.is_unfolded else '▸'} {words}")
        self.fold.setVisible(bool(out))
