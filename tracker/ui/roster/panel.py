"""The roster with its footer and its rows' menu, or with nobody in it, the ways to begin."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from tracker.fight.direct_edits import bring_in_reserves
from tracker.fight.roster import Reorder
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.ui.commands import Command
from tracker.ui.menus.fight import giving
from tracker.ui.roster.columns import IN_A_FIGHT, Column
from tracker.ui.roster.table import OUT, RESERVE, Roster
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, button, column, holder, row
from tracker.ui.widgets.buttons import CommandButton
from tracker.ui.workspace import Workspace

_WAYS_TO_BEGIN = {
    "add": "Add combatants",
    "paste": "Paste a stat block",
    "import": "Import sheets",
    "example": "Open the example",
}
_MENU = (
    ("hit", "conditions", "stand", "surprise", "edit_sheet"),
    ("give_turn", "earlier", "later"),
    ("reserve", "bring_in", "remove"),
)
_NARROW = 340


class RosterPanel(Card):
    def __init__(self, space: Workspace, columns: Sequence[Column] = IN_A_FIGHT) -> None:
        super().__init__()
        self._space, actions = space, space.commands.actions
        self._timeline: object = None
        space.commands.add(
            giving(space, "surprise", "Surprise", Condition.SURPRISED, space.picked),
            Command("bring_in", "Bring in from reserve", "", self._bring_in, whom=self._reserves),
        )
        self.table = table = Roster(columns, space.controller.store.settings)
        table.picked.connect(self._pick)
        table.pointed_at.connect(space.pointed_at)
        table.dragged.connect(self._move_before)
        table.doubleClicked.connect(lambda: actions["hit"].trigger())
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._open_menu)
        space.arrow_pressed.connect(table.keyPressEvent)
        self.menu = QMenu(self)
        self.folds = {fold: button("", partial(self._toggle, fold)) for fold in (OUT, RESERVE)}
        self.bring_in = CommandButton(actions["reinforce"], "Bring in")
        self.bring_in.setObjectName("bring_in")
        for one in (*self.folds.values(), self.bring_in):
            one.setProperty("fold", True)
            one.setFont(theme.font(12))
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for pressed in (table.pressed, *(one.pressed for one in self.folds.values())):
            pressed.connect(lambda: space.line_wanted.emit(""))
        folds = row(*self.folds.values(), self.bring_in, 1, spacing=0)
        add = row(CommandButton(actions["add"], "+ Add combatants"), 1)
        self.footer = holder(column(folds, add, spacing=2), margin=4)
        ways = (CommandButton(actions[name], text) for name, text in _WAYS_TO_BEGIN.items())
        title = Label("No one is here yet.", size=17, bold=True)
        hint = Label("You can also drop character sheets on this window.", "muted", wrap=True)
        self.start = holder(row(1, column(1, title, *ways, hint, 2, spacing=10), 1), margin=8)
        self.fill(table, self.footer, self.start)
        self.body.setSpacing(0)
        self.body.setContentsMargins(3, 4, 1, 3)
        self.setMinimumWidth(theme.px(250))

    def refresh(self, subject: str | None) -> None:
        """Follow the fight, and pick whom the change was about, if anyone."""
        controller = self._space.controller
        afresh, self._timeline = controller.timeline is not self._timeline, controller.timeline
        is_empty = not controller.encounter.combatants
        self.start.setVisible(is_empty)
        self.table.setVisible(not is_empty)
        self.footer.setVisible(not is_empty)
        self.table.show_encounter(controller.encounter, subject, afresh)
        self._pick()

    def show_picked(self) -> None:
        """Follow the workspace, in which another panel may have picked rows or a target."""
        if self.table.target != self._space.target:
            self.table.target = self._space.target
            self.table.viewport().update()
        if {who.id for who in self.table.selected()} != set(self._space.picked_ids):
            self.table.select(self._space.picked_ids)
        self._show_folds()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_folds()

    def _show_folds(self) -> None:
        for fold, ids in self.table.folds.items():
            words = "out" if fold == OUT and self.width() < theme.px(_NARROW) else fold
            arrow, verb = ("▸", "Show") if self.table.is_folded(fold) else ("▾", "Hide")
            self.folds[fold].setText(f"{arrow} {len(ids)} {words}")
            self.folds[fold].setToolTip(f"{verb} those who are {fold}")
            self.folds[fold].setVisible(bool(ids))
        self.bring_in.setVisible(bool(self.table.folds[RESERVE]))

    def _toggle(self, fold: str) -> None:
        self.table.toggle(fold)
        self._show_folds()

    def _pick(self) -> None:
        self._space.pick(who.id for who in self.table.selected())

    def _reserves(self) -> list[Combatant]:
        return [who for who in self._space.picked() if who.is_(Condition.IN_RESERVE)]

    def _bring_in(self) -> None:
        self._space.controller.submit(bring_in_reserves(self._reserves()))

    def _open_menu(self, point: QPoint) -> None:
        if self.table.indexAt(point).isValid():
            self.menu.clear()
            for names in _MENU:
                self.menu.addActions(
                    [a for a in self._space.commands.pick(*names) if a.isEnabled()]
                )
                self.menu.addSeparator()
            self.menu.popup(self.table.viewport().mapToGlobal(point))

    def _move_before(self, other: str | None) -> None:
        move = Reorder(combatants=self._space.picked_ids, before=other)
        self._space.commands.attempt(lambda: self._space.controller.submit(move))
