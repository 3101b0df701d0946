"""The main window, which only wires the panels and the commands together."""

import contextlib
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow

from tracker.entry.hits import NoDamageYetError
from tracker.errors import InputError
from tracker.fight.strike import Strike
from tracker.model.encounter import LogEntry
from tracker.model.exchange import Explosion
from tracker.storage.comparison import Mismatch
from tracker.storage.encounter_file import SUFFIX
from tracker.text import listed
from tracker.ui.attack_commands import AttackCommands
from tracker.ui.combatant_commands import CombatantCommands
from tracker.ui.commands import Command, Commands
from tracker.ui.controller import Controller
from tracker.ui.edit_commands import EditCommands, latest_hit_or_attack
from tracker.ui.effect_commands import EffectCommands
from tracker.ui.fight_commands import FightCommands, open_blast, open_strike
from tracker.ui.file_commands import FileCommands
from tracker.ui.library.rescue import RESCUE, rescue_library, trouble_in_words
from tracker.ui.panels.arrangement import Arrangement
from tracker.ui.panels.log import LogPanel
from tracker.ui.panels.notice import Notice, NoticeTray
from tracker.ui.panels.quick_line import QuickLine
from tracker.ui.panels.rolls import RollsPanel
from tracker.ui.panels.roster import Roster
from tracker.ui.panels.roster_card import RosterCard
from tracker.ui.panels.top_bar import TopBar
from tracker.ui.panels.turn_card import TurnCard
from tracker.ui.panels.wounds import WoundPanel
from tracker.ui.rules_commands import RulesCommands
from tracker.ui.view_commands import help_menu, library_menu, view_menu
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import column, holder, literal

_FIRST_AID = ("bandage", "treat", "stabilize")
_WOUND_BUTTONS = ("heal", "repair", "conditions", "edit_sheet")
_ROW_MENU = ("hit", "conditions", "stand", "edit_sheet", "wound", "give_turn", "reattach", "remove")


class MainWindow(QMainWindow):
    # The theme or the text size has changed, and the window must be built again.
    restyled = Signal()

    def __init__(self, controller: Controller, takes_keyboard: bool) -> None:
        super().__init__()
        # First, since Qt reads it only as it makes the system's window.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not takes_keyboard)
        self.controller = controller
        self._settings = controller.store.settings
        # What the GM has been warned that quitting would lose.
        self._loss_told: object = None
        self._timeline_shown = controller.timeline
        self._mismatch_told: Mismatch | None = None
        # A notice goes at the next action, a warning when closed, and the alarm when saving works.
        self.notice, self.warning, self.alarm = Notice(), Notice(), Notice()
        self.file_warning, self.library_alarm = Notice(), Notice()
        self.roster = Roster(self._settings.value.compact_rows)
        self.files = FileCommands(self, controller, self.notice, self.warning)
        self._combatant = CombatantCommands(self, controller, self.roster.selected)
        self.attacks = AttackCommands(
            self,
            controller,
            self.roster.selected,
            lambda: self.card,
            lambda: self.line.field.value(),
        )
        self._effects = EffectCommands(self, controller, self.roster.selected)
        self.commands = Commands(self, self.notice.tell)
        self._install_menus()
        self.top_bar = TopBar(controller, self.commands.actions)
        actions = self.commands.actions
        self.card: TurnCard = TurnCard(controller, actions["attack"], actions["ready"])
        self.wounds = WoundPanel(
            self.commands.pick(*_FIRST_AID), self.commands.pick(*_WOUND_BUTTONS)
        )
        self.rolls: RollsPanel = RollsPanel(controller, self.commands.actions["roll_for_foes"])
        self.log = LogPanel(self.commands.pick("correct", "remove_hit", "copy"))
        self.line: QuickLine = QuickLine(
            self,
            controller,
            self.commands,
            self.roster.selected,
            lambda: self.card.shown,
            self.rolls.begun_answer,
        )
        self.setAcceptDrops(True)
        self.line.field.setAcceptDrops(False)
        self.files.paste.share_with(self.line.field)
        self._lay_out()
        theme.apply_style_sheet()
        self._arrangement.restore(self._settings.value.sizes)
        self._connect()
        self._show_fight()
        self._show_storage()
        self.line.field.setFocus()

    def remember_sizes(self) -> None:
        sizes = {**self._settings.value.sizes, **self._arrangement.chosen_sizes()}
        with contextlib.suppress(InputError):
            self._settings.update(lambda settings: settings.but(sizes=sizes))

    def take_over(self, old: "MainWindow") -> None:
        """Carry on from a window in another theme or text size, with nothing typed lost."""
        self.roster.unfold(old.roster.is_unfolded)
        self.roster.select([who.id for who in old.roster.selected()])
        self.wounds.show_stats(old.wounds.shows_stats)
        self.card.take_over(old.card)
        self.line.field.setText(old.line.field.text())
        self.rolls.take_over(old.rolls)
        if not old.warning.isHidden():
            self.warning.add(old.warning.message.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Typing in one of the tables goes to the quick-entry line."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if watched is self.log.table and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.log.activate()
                return True
            return self.line.take_key(event)
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A field passes on Enter after acting on it, and that one must not reach the line too.
        if event.key() == Qt.Key.Key_Escape:
            self.line.field.setFocus()
        elif isinstance(self.focusWidget(), QLineEdit) or not self.line.take_key(event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from tracker.ui.library.review import ReviewDialog

        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1 and paths[0].suffix == SUFFIX:
            self.files.open(paths[0])
        else:
            ReviewDialog(self, self.controller, paths).open()

    def changeEvent(self, event: QEvent) -> None:
        # The GM is back from wherever the file may have been changed.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.controller.check_file()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        controller = self.controller
        controller.check_file()
        controller.retry()
        at_risk: dict[str, object] = {}
        if controller.store.is_at_risk:
            at_risk["this fight"] = controller.fight
        if controller.library_trouble and controller.library.is_at_risk:
            at_risk["a change to the library"] = controller.library.own
        if at_risk and (at_risk != self._loss_told or self.notice.isHidden()):
            self._loss_told = at_risk
            self.notice.tell(f"Not on disk: {listed(list(at_risk))}. Quit again to give it up")
            event.ignore()
            return
        self.remember_sizes()
        super().closeEvent(event)

    def _install_menus(self) -> None:
        controller, chosen = self.controller, self.roster.selected
        edit = EditCommands(self, controller, lambda: self.log.selected())
        moves = (
            Command(
                "to_rolls",
                "Go to the rolls owed",
                "F3 or Alt+Shift+O",
                lambda: self.rolls.take_keyboard(),
            ),
            Command("to_log", "Go to the log", "Ctrl+L", self._go_to_log),
        )
        fight = FightCommands(self, controller, chosen).menu(lambda: self.rolls.roll_for_foes())
        self.commands.install(
            {
                "&File": [*self.files.menu(), Command("quit", "Quit", "Ctrl+Q", self.close)],
                "&Edit": [*edit.menu(), *moves],
                "F&ight": fight + self._effects.menu(),
                "&Attack": self.attacks.menu(),
                "&Combatant": self._combatant.menu(),
                "&Library": library_menu(self, controller),
                "&Rules": RulesCommands(self, controller, chosen).menu(),
                "&View": view_menu(
                    self,
                    controller,
                    self.roster.set_compact,
                    self.restyled.emit,
                    lambda: self.wounds,
                    self._show_card,
                ),
                "&Help": help_menu(self, self.commands.key_reference),
            }
        )

    def _lay_out(self) -> None:
        self.roster_card = RosterCard(self.roster, self.commands.actions, self.files.recent)
        panels = self.card, self.roster_card, self.wounds, self.rolls, self.log
        self._arrangement = Arrangement(*panels)
        notices = (self.notice, self.alarm, self.library_alarm, self.file_warning, self.warning)
        self.tray = NoticeTray(self.log, *notices)
        layout = column(self.top_bar, self._arrangement.whole, self.line)
        layout.setStretch(1, 1)
        self.setCentralWidget(holder(layout))
        layout.setContentsMargins(9, 2, 9, 8)

    def _connect(self) -> None:
        actions, attempt = self.commands.actions, self.commands.attempt
        self.controller.changed.connect(self._show_fight)
        self.controller.stored.connect(self._show_storage)
        self.controller.notified.connect(self.notice.tell)
        self.controller.warned.connect(self.warning.add)
        self.roster.picked.connect(self._show_selection)
        self.roster.pointed_at.connect(self.card.point_at)
        self.card.changed.connect(self._show_target)
        self.card.left.connect(self.line.field.setFocus)
        self.roster.dragged.connect(
            lambda other: attempt(lambda: self._combatant.move_before(other))
        )
        self.roster.doubleClicked.connect(lambda: actions["hit"].trigger())
        self.roster.addActions(self.commands.pick(*_ROW_MENU))
        self.roster.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.wounds.location_chosen.connect(self._combatant.set_wound)
        self.wounds.effects.edit_wanted.connect(self._effects.edit)
        self.wounds.effects.showing_wanted.connect(
            lambda who, effect: attempt(lambda: self._effects.show_or_hide(who, effect))
        )
        self.wounds.effects.removal_wanted.connect(
            lambda who, effect: attempt(lambda: self._effects.remove(who, effect))
        )
        self.wounds.switched.connect(self.commands.refresh)
        self.log.correction_wanted.connect(actions["correct"].trigger)
        self.log.offer_taken.connect(self._put_in_line)
        self.controller.offered.connect(self._offer)
        self.controller.exploded.connect(self._offer_blast)
        self.rolls.left.connect(self.line.field.setFocus)
        self.line.turn_passed.connect(actions["next_turn"].trigger)
        self.line.rolls_wanted.connect(self.rolls.take_keyboard)
        self.line.row_key_pressed.connect(self.roster.keyPressEvent)
        self.line.dialog_wanted.connect(self._finish_in_dialog)
        for table in (self.roster, self.wounds.table, self.wounds.stats, self.log.table):
            table.installEventFilter(self)

    def _show_fight(self, subject: str | None = None) -> None:
        timeline = self.controller.timeline
        self.notice.hide()
        if timeline is not self._timeline_shown:
            self._timeline_shown = timeline
            self.roster.start_afresh()
        self.roster.show_encounter(self.controller.encounter, subject)
        self._place_card(self._settings.value.shows_turn_card)
        self.card.refresh()
        self.roster.mark_target(self.card.shown[0])
        self.rolls.refresh()
        self.log.show_log(self.controller.fight.log)
        self.top_bar.refresh()
        self.commands.actions["undo"].setText(literal(f"Undo {timeline.undo_name or ''}".strip()))
        self.commands.actions["redo"].setText(literal(f"Redo {timeline.redo_name or ''}".strip()))
        self._show_selection()

    def _show_selection(self) -> None:
        self.commands.refresh()
        self.wounds.show_combatant(
            next(iter(self.roster.selected()), None), self.controller.encounter
        )
        self.line.refresh()

    def _show_target(self) -> None:
        self.roster.mark_target(self.card.shown[0])
        self.line.refresh()

    def _show_card(self, shown: bool) -> None:
        self.card.give_up_keyboard()
        self._place_card(shown)
        self._show_target()

    def _place_card(self, is_wanted: bool) -> None:
        """An empty window keeps the room for its ways to begin."""
        self.card.setVisible(is_wanted and bool(self.controller.encounter.combatants))

    def _show_storage(self) -> None:
        store = self.controller.store
        name = store.file.stem if store.file else "Untitled fight"
        self.setWindowTitle(
            f"{name}{' •' if store.file and not store.is_saved else ''} – GURPS Combat Tracker"
        )
        self.top_bar.show_storage()
        failing = store.trouble and f"Autosave is failing, and will keep trying. {store.trouble}"
        self.alarm.insist(failing, {RESCUE: self.files.save_as})
        self.library_alarm.insist(trouble_in_words(self.controller), {RESCUE: self._rescue})
        if store.mismatch != self._mismatch_told:
            self._mismatch_told = store.mismatch
            self.files.show_mismatch(self.file_warning)

    def _rescue(self) -> None:
        def save() -> None:
            if done := rescue_library(self, self.controller):
                self.notice.tell(done)

        self.commands.attempt(save)

    def _finish_in_dialog(self, strike: Strike | NoDamageYetError) -> None:
        open_strike(self, self.controller, strike).accepted.connect(self.line.clear)

    def _offer(self, entry: LogEntry) -> None:
        self.notice.add(entry.text, {"Put it in the line": lambda: self._put_in_line(entry.offer)})

    def _offer_blast(self, explosion: Explosion) -> None:
        self.notice.add(
            f"{explosion.attack.name} explodes, and may catch those nearby.",
            {"Open Blast (Ctrl+B)": lambda: open_blast(self, self.controller, explosion)},
        )

    def _put_in_line(self, text: str) -> None:
        self.line.field.setText(text)
        self.line.field.setFocus()

    def _go_to_log(self) -> None:
        self.log.table.setFocus()
        self.log.select_latest(latest_hit_or_attack(self.controller.fight))
