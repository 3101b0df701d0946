"""The heads of the three columns: what is open, the round with its buttons, and the rules."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tracker.describe.tending import tending_lines
from tracker.fight.campaign import PageKind
from tracker.rules.injury import injury_system
from tracker.text import DAY, HOUR, MINUTE, duration
from tracker.ui.campaign.renaming import NameButton, NameField
from tracker.ui.campaign.ways import Ways, name_of, origin_of
from tracker.ui.commands import Command
from tracker.ui.menus.pass_time import PassTimeMenu
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, holder, literal, row, tooltip
from tracker.ui.widgets.buttons import CommandButton, ElidedButton, KeyedButton, MenuButton
from tracker.ui.widgets.keys import native
from tracker.ui.workspace import Workspace

_EP_NAMES = {"full": "EP", "simplified": "Simplified EP", "off": "No EP"}
_HEIGHT = 30
_STAGES = {PageKind.PREPARED: "Preparing", PageKind.FOUGHT: "Fought"}


class TopBar:
    def __init__(self, space: Workspace) -> None:
        self._space, self._controller, actions = space, space.controller, space.commands.actions
        self.back, self.title = NameButton("accent"), NameButton("text", 16, bold=True)
        self.saved = Label(tone="alarm", size=12)
        self.ways = Ways(
            space, lambda: self.back if self.camp.isHidden() else self.camp, self._rename
        )
        self.back.clicked.connect(
            lambda: space.commands.attempt(lambda: self.ways.go_back(self.back))
        )
        self.title.clicked.connect(lambda: space.commands.attempt(self._click_title))
        self.camp = CommandButton(actions["to_camp"], "To the camp")
        self.start = CommandButton(actions["start_encounter"], "Start the fight")
        self.again = CommandButton(actions["run_again"], "Run again")
        self.tend = ElidedButton(actions["tend"], "Tend the wounded")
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
        first = self.round, self.next_turn, self.camp, self.tend, self.undo
        middle = row(*first, 1, self.time, self.end, self.start, self.again, spacing=5)
        # A long name of a step gives way before the other buttons do.
        middle.setStretchFactor(self.undo, 1000)
        self.heads = (
            holder(row(self.back, self.title, 1, self.saved, spacing=2)),
            holder(middle),
            holder(row(self.rules, 1, ElidedButton(actions["players"], "Players’ screen"))),
        )
        for head in self.heads:
            head.setFixedHeight(theme.px(_HEIGHT))
        for label in (self.round, self.saved):
            label.setContentsMargins(theme.px(4), 0, theme.px(4), 0)
        self.saved.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    @property
    def leading(self) -> tuple[QPushButton, ...]:
        """The buttons that lead on from a page. One at most is in sight."""
        return self.tend, self.start, self.again, self.camp, self.next_turn

    def refresh(self) -> None:
        encounter, name = self._controller.encounter, self._controller.playing.undo_name
        kind = self._space.kind
        is_a_fight = kind in (PageKind.UNDER_WAY, PageKind.LOOSE)
        can_leave = kind is PageKind.UNDER_WAY and self._space.has_ended
        self._show_names()
        at_rest = "Ended" if can_leave else "Ready" if self._space.is_about_to_begin else "No fight"
        stage = f"Round {encounter.round}" if encounter.round else at_rest
        self.round.setText(
            _time(encounter.clock) if kind is PageKind.CAMP else _STAGES.get(kind, stage)
        )
        self.next_turn.setVisible(is_a_fight and not can_leave)
        self.camp.setVisible(can_leave)
        self.tend.setVisible(kind is PageKind.CAMP)
        if kind is PageKind.CAMP:
            self.tend.setToolTip(tooltip("Tend the wounded", *tending_lines(encounter)))
        self.start.setVisible(kind is PageKind.PREPARED)
        self.start.setToolTip("End the fight under way first" if self.ways.is_camp_closed else "")
        self.again.setVisible(bool(origin_of(self._space, self._controller.playing.page)))
        self.round.setToolTip(f"On the clock: {duration(encounter.clock)}")
        self.next_turn.setText("Next turn" if encounter.round else "Start fight")
        # The camp's own buttons need the room.
        self.undo.setText(literal(f"Undo {name}" if name and kind is not PageKind.CAMP else "Undo"))
        self.undo.setToolTip(tooltip(f"Undo {name or ''}".strip(), native("Ctrl+Z")))
        self.end.setVisible(bool(encounter.round))
        self.time.setVisible(not encounter.round and kind not in _STAGES)
        self.time.setEnabled(bool(encounter.combatants))
        system = injury_system(encounter.rules).name
        self.rules.setText(f"{system} · {_EP_NAMES[encounter.rules.edge_protection]}")
        self.rules.setToolTip(tooltip(self.rules.text(), "Click for the house rules"))

    def show_storage(self) -> None:
        trouble = self._controller.store.trouble
        if not trouble and (of_library := self._controller.library_trouble):
            trouble = f"A change to the library. {of_library}"
        self.saved.setText("NOT SAVED" if trouble else "")
        self.saved.setToolTip(tooltip(trouble or ""))
        self.saved.setVisible(bool(trouble))

    def _show_names(self) -> None:
        campaign, is_closed = self._controller.playing.campaign, self.ways.is_camp_closed
        at_camp = campaign.page.kind is PageKind.CAMP
        self.back.setVisible(not at_camp)
        tip = "The camp is closed until the fight has ended" if is_closed else "To the camp"
        self.back.show_name(
            f"\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK} {campaign.name}", tip, is_closed
        )
        if at_camp:
            self.title.show_name(campaign.name, "Rename it, or go to another campaign", True)
        else:
            self.title.show_name(name_of(campaign.page), "Click to rename it")

    def _click_title(self) -> None:
        if self._space.kind is PageKind.CAMP:
            self.ways.choose_campaign(self.title)
        else:
            self._rename()

    def _rename(self) -> None:
        campaign, head = self._controller.playing.campaign, self.heads[0]
        page, at_camp = campaign.page, campaign.page.kind is PageKind.CAMP

        def rename(name: str) -> None:
            self._controller.go(
                lambda playing: (
                    playing.rename_campaign(name) if at_camp else playing.rename(page, name)
                )
            )

        left = 0 if at_camp else min(self.back.sizeHint().width(), head.width() // 2)
        area = head.rect().adjusted(left, 0, 0, 0)
        NameField(self._space, head, area, campaign.name if at_camp else page.name, rename)

    def _pass_time(self) -> None:
        under = self.end if self.time.isHidden() else self.time
        self._time_menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def _time(clock: int) -> str:
    return f"Day {clock // DAY + 1}, {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
