"""The round, the commonest commands, and whether the fight is saved."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.rules.injury import injury_system
from tracker.text import duration
from tracker.ui.controller import Controller
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import (
    ElidedLabel,
    Label,
    literal,
    restyle,
    row,
    tooltip,
)
from tracker.ui.widgets.buttons import CommandButton, ElidedButton, KeyedButton

_EP_NAMES = {"full": "Edge Protection", "simplified": "Simplified EP", "off": "No EP"}
_TOOLS = {"hit": "Hit", "burst": "Burst", "blast": "Blast", "add": "Add", "pass_time": "Time"}


class _RulesLabel(ElidedLabel):
    def shown_text(self) -> str:
        """Whole names, or none."""
        texts = self.text(), self.text().partition(" · ")[0]
        fitting = (one for one in texts if theme.text_width(one, self.font()) <= self.width())
        return next(fitting, "")


class TopBar(QWidget):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._controller = controller
        self.round = Label(size=18, bold=True)
        self.round.setMinimumWidth(theme.px(96))
        self.next_turn = KeyedButton(actions["next_turn"], "Start fight", "Space", primary=True)
        self.next_turn.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.undo = ElidedButton(actions["undo"], "Undo")
        self._undo_keys = self.undo.toolTip()
        self.rules = _RulesLabel(tone="muted")
        self.saved = Label(tone="muted")
        # As wide as its widest word, so that nothing moves when that changes.
        self.saved.setFixedWidth(theme.text_width("NOT SAVED ", self.saved.font()) + 8)
        for status in (self.rules, self.saved):
            status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # It gives way before any button does.
        self.rules.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tools = {name: CommandButton(actions[name], text) for name, text in _TOOLS.items()}
        for name, tool in (self.tools | {"undo": self.undo}).items():
            tool.setIcon(theme.icon(name))
            tool.setIconSize(QSize(theme.px(15), theme.px(15)))
            tool.setProperty("tool", True)
        tools = *self.tools.values(), self.undo
        self.undo.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.undo.setMaximumWidth(theme.px(330))
        layout = row(self.round, self.next_turn, *tools, self.rules, self.saved, spacing=4)
        layout.setStretchFactor(self.rules, 1)
        layout.setContentsMargins(4, 0, 4, 0)
        self.setLayout(layout)

    def refresh(self) -> None:
        encounter, name = self._controller.encounter, self._controller.timeline.undo_name
        self.round.setText(f"Round {encounter.round}" if encounter.round else "No fight")
        self.round.setToolTip(f"On the clock: {duration(encounter.clock)}")
        self.next_turn.setText("Next turn" if encounter.round else "Start fight")
        self.undo.setText(literal(f"Undo {name or ''}".strip()))
        self.undo.setToolTip(tooltip(f"Undo {name or ''}".strip(), self._undo_keys))
        system = injury_system(encounter.rules).name
        self.rules.set_text(f"{system} · {_EP_NAMES[encounter.rules.edge_protection]}")

    def show_storage(self) -> None:
        store = self._controller.store
        if store.trouble and not store.is_saved:
            word, tip, tone = "NOT SAVED", store.trouble, "alarm"
        elif trouble := self._controller.library_trouble:
            word, tip, tone = "NOT SAVED", f"A change to the library. {trouble}", "alarm"
        elif store.is_saved:
            word, tip, tone = "saved", f"Everything so far is in {store.file}", "muted"
        else:
            word, tip, tone = "autosaved", "Everything so far is in the working copy", "muted"
        self.saved.setText(word)
        self.saved.setToolTip(tooltip(tip))
        restyle(self.saved, "tone", tone)
