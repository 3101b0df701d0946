"""The heads of the three columns: what is open, the round with its buttons, and the rules."""

from PySide6.QtCore import Qt

from tracker.rules.injury import injury_system
from tracker.text import duration
from tracker.ui.commands import Command
from tracker.ui.menus.pass_time import PassTimeMenu
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import ElidedLabel, Label, holder, literal, restyle, row, tooltip
from tracker.ui.widgets.buttons import ElidedButton, KeyedButton, MenuButton
from tracker.ui.widgets.keys import native
from tracker.ui.workspace import Workspace

_EP_NAMES = {"full": "EP", "simplified": "Simplified EP", "off": "No EP"}
_HEIGHT = 30


class TopBar:
    def __init__(self, space: Workspace) -> None:
        self._controller, actions = space.controller, space.commands.actions
        self.title, self.saved = ElidedLabel(size=16, bold=True), Label(tone="muted", size=12)
        self.round = Label(size=16, bold=True)
        self.next_turn = KeyedButton(actions["next_turn"], "Start fight", "Space")
        self.undo = ElidedButton(actions["undo"], "Undo")
        self.end = ElidedButton(actions["end_fight"], "End the fight")
        self._time_menu = PassTimeMenu(space)
        self.time = MenuButton("Pass time", self._time_menu)
        self.rules = ElidedButton(actions["house_rules"], "")
        self.rules.setProperty("fold", True)
        self.rules.setAccessibleName("House rules")
        space.commands.add(Command("pass_time", "Pass time…", "Ctrl+T", self._pass_time))
        self.heads = (
            holder(row(self.title, 1, self.saved)),
            holder(row(self.round, self.next_turn, self.undo, 1, self.time, self.end, spacing=5)),
            holder(row(self.rules, 1, ElidedButton(actions["players"], "Players’ screen"))),
        )
        for head in self.heads:
            head.setFixedHeight(theme.px(_HEIGHT))
        for label in (self.title, self.round, self.saved):
            label.setContentsMargins(theme.px(4), 0, theme.px(4), 0)
        self.saved.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def refresh(self) -> None:
        encounter, name = self._controller.encounter, self._controller.playing.undo_name
        self.round.setText(f"Round {encounter.round}" if encounter.round else "No fight")
        self.round.setToolTip(f"On the clock: {duration(encounter.clock)}")
        self.next_turn.setText("Next turn" if encounter.round else "Start fight")
        self.undo.setText(literal(f"Undo {name or ''}".strip()))
        self.undo.setToolTip(tooltip(f"Undo {name or ''}".strip(), native("Ctrl+Z")))
        self.end.setVisible(bool(encounter.round))
        self.time.setVisible(not encounter.round)
        self.time.setEnabled(bool(encounter.combatants))
        system = injury_system(encounter.rules).name
        self.rules.setText(f"{system} · {_EP_NAMES[encounter.rules.edge_protection]}")
        self.rules.setToolTip(tooltip(self.rules.text(), "Click for the house rules"))

    def show_storage(self) -> None:
        store = self._controller.store
        if store.trouble:
            word, tip, tone = "NOT SAVED", store.trouble, "alarm"
        elif trouble := self._controller.library_trouble:
            word, tip, tone = "NOT SAVED", f"A change to the library. {trouble}", "alarm"
        else:
            word, tip, tone = "saved", "Everything so far is on disk", "muted"
        self.title.set_text(self._controller.playing.page.name or "Untitled fight")
        self.saved.setText(word)
        self.saved.setToolTip(tooltip(tip))
        restyle(self.saved, "tone", tone)

    def _pass_time(self) -> None:
        under = self.end if self.time.isHidden() else self.time
        self._time_menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
