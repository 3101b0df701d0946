"""The library: finding, adding to the fight, and keeping the GM's own entries."""

import contextlib
import itertools
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTabBar, QWidget

from tracker.fight.roster import Add, ImportSheets
from tracker.model.armor import ArmorPiece
from tracker.model.combatant import Combatant, Side
from tracker.model.effect import Effect
from tracker.model.sheet import Sheet
from tracker.storage import bundled, library
from tracker.storage.library_entries import Entry, Kind, Outfit
from tracker.storage.user_file import NotSavedError
from tracker.text import count, listed
from tracker.ui.controller import Controller
from tracker.ui.library.browser import NOTHING_YET, Browser
from tracker.ui.library.editing import edit_entry
from tracker.ui.library.rescue import RESCUE, rescue_library, trouble_in_words
from tracker.ui.library.review import choose_and_import
from tracker.ui.library.tags import TagsField
from tracker.ui.sheet.dialog import SIDES
from tracker.ui.sheet.weapon_editor import BLANK
from tracker.ui.widgets.basic import Card, ElidedLabel, Label, button, column, holder, row
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.files import ask_where_to_save
from tracker.ui.widgets.forms import Choice
from tracker.ui.widgets.notice import Notice, NoticeTray
from tracker.ui.widgets.stat_block import StatsView

_COPIED = "Saved as your own copy; the bundled entry stays."
_NAMES_SHOWN = 4
_TABS: dict[str, Kind | None] = {
    "&1 Creatures": "creature",
    "&2 Armor": "armor",
    "&3 Body plans": "body",
    "&4 Weapons": "weapon",
    "&5 Effects": "effect",
    "&6 Deleted and replaced": None,
}
_WHEN_EMPTY: dict[Kind | None, str] = {
    "effect": "No effects of your own yet. Press New to make one.",
    None: "What you delete or replace waits here, and can be restored.",
}


class LibraryDialog(FormDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Library", "Add to the fight")
        self._controller, self._library = controller, controller.library
        self.tabs, self.browser, self.said = QTabBar(), Browser(), Label(tone="muted", wrap=True)
        for title in _TABS:
            self.tabs.addTab(title)
        self.tabs.setExpanding(False)
        self.tabs.setDrawBase(False)
        self.number = self.form.number("number", "How many", "1", 48)
        self.side = self.form.add("side", Choice("Side", SIDES))
        commands = {
            "&New": self._new,
            "&Edit": lambda: self._edit(self.browser.selected()[0]),
            "D&uplicate": self._duplicate,
            "&Delete": self._delete,
            "&Restore": self._restore,
            "E&xport…": self._export,
            "&Import…": self._import,
        }
        self.buttons = {
            text.replace("&", ""): button(text, self._guarded(run))
            for text, run in commands.items()
        }
        self.form.load([("side", Side.FOE)])
        self.browser.table.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._joining = holder(row(Label("How many"), self.number, self.side))
        adding = row(self._joining, 1, *self.buttons.values())
        # This dialog covers the window's own alarm.
        self.alarm = Notice()
        self.tray = NoticeTray(self.alarm)
        self.tray.lie_over(self.browser)
        self.title, self.stats = ElidedLabel(size=15, bold=True), StatsView()
        self.stats.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.page = Card(self.title, self.stats)
        self.tags, caption = TagsField(), Label("&Tags")
        caption.setBuddy(self.tags)
        self.tags.editingFinished.connect(self._guarded(self._tag))
        halves = row(column(self.browser, row(caption, self.tags)), self.page)
        halves.setStretch(0, 5)
        halves.setStretch(1, 4)
        self.lay_out(self.tabs, halves, adding, self.said)
        controller.stored.connect(self._show_storage)
        self._show_storage()
        self.cancel.setText("Close")
        self.tabs.currentChanged.connect(lambda: self._show())
        self.browser.picked.connect(self.refresh)
        self.browser.table.doubleClicked.connect(lambda: self.buttons["Edit"].click())
        self._show()
        self.said.setText(self._library.notice or "")
        self.fit(1140, 620)
        self.browser.search.setFocus()

    @property
    def kind(self) -> Kind | None:
        return list(_TABS.values())[self.tabs.currentIndex()]

    def preview(self) -> None:
        picked = self.browser.selected()
        self.tags.show_entries(picked if self.kind else [])
        for name, enabled in (
            ("New", self.kind),
            ("Edit", self.kind and len(picked) == 1),
            ("Duplicate", self.kind and picked),
            ("Delete", any(not entry.is_bundled for entry in picked)),
            ("Export…", picked),
            ("Restore", picked),
        ):
            self.buttons[name].setEnabled(bool(enabled))
        self.buttons["Restore"].setVisible(self.kind is None)
        self.buttons["Delete"].setText("&Delete" if self.kind else "&Delete for good")
        for widget in (self.ok, self.number, self.side):
            widget.setEnabled(self.kind == "creature" and bool(picked))
        sheet = picked[0].creature if picked else None
        self.title.set_text(sheet.name if sheet else "")
        who = Combatant(id=picked[0].id, name=sheet.name, sheet=sheet) if sheet else None
        self.stats.show_combatant(who, self._controller.encounter.rules)

    def accept(self) -> None:
        """It stays open, ready for the next search."""
        before = {who.id for who in self._controller.encounter.combatants}
        if self.ok.isEnabled() and self.try_commit():
            everyone = self._controller.encounter.combatants
            new = [who.name for who in everyone if who.id not in before]
            added = listed(new) if len(new) <= _NAMES_SHOWN else count(len(new), "combatant")
            self.said.setText(f"Added {added}. The fight has {count(len(everyone), 'combatant')}.")
            self.number.clear()
            self.browser.search.setFocus()
            self.browser.search.selectAll()

    def commit(self) -> None:
        adds = [
            self.form.build(Add, sheet=entry.creature, hp_lost=entry.hp_lost, fp_lost=entry.fp_lost)
            for entry in self.browser.selected()
        ]
        self._controller.submit(adds[0] if len(adds) == 1 else ImportSheets(adds=tuple(adds)))

    def _guarded(self, run: Callable[[], None]) -> Callable[[], None]:
        def attempt() -> None:
            with self.showing_refusals():
                run()

        return attempt

    def _show(self, select: str | None = None) -> None:
        entries = self._library.entries(self.kind) if self.kind else self._library.deleted()
        self.page.setVisible(any(entry.creature for entry in entries))
        for widget in (self._joining, self.ok):
            widget.setVisible(self.kind == "creature")
        self.browser.when_empty = _WHEN_EMPTY.get(self.kind, NOTHING_YET)
        # The page tells all about a creature, so the list need not.
        self.browser.show_entries(entries, select, with_about=self.kind != "creature")
        self.browser.search.setFocus()

    def _show_storage(self) -> None:
        self.alarm.insist(trouble_in_words(self._controller), {RESCUE: self._guarded(self._rescue)})

    def _rescue(self) -> None:
        self.said.setText(rescue_library(self, self._controller) or "")

    def _put(self, entries: list[Entry], message: str = "") -> None:
        try:
            self._library.put(entries, keep_tags=False)
            self.said.setText(message)
        except NotSavedError:
            self.said.clear()
        self._show(entries[0].id if entries else None)

    def _new(self) -> None:
        self.browser.search.clear()
        blanks = {
            "creature": Sheet(name="New creature", body=bundled.body_plan()),
            "armor": Outfit(name="New armor", pieces=(ArmorPiece(name="New armor"),)),
            "body": bundled.body_plan().but(name="New body plan"),
            "weapon": BLANK,
            "effect": Effect(name="New effect"),
        }
        self._edit(Entry.model_validate({self.kind: blanks[self.kind or "creature"]}), is_new=True)

    def _edit(self, entry: Entry, is_new: bool = False) -> None:
        message = _COPIED if entry.is_bundled else ""
        mine = entry.as_new() if entry.is_bundled else entry
        edit_entry(
            self, self._controller, mine, lambda edited: self._put([edited], message), is_new
        )

    def _tag(self) -> None:
        mine = {one.id: one.as_new() if one.is_bundled else one for one in self.tags.retagged()}

        def show() -> None:
            picked = next((one.id for one in self.browser.selected()), "")
            self._show(mine[picked].id if picked in mine else picked)

        if mine:
            with contextlib.suppress(NotSavedError):
                self._library.put(mine.values(), keep_tags=False)
                self.said.setText(_COPIED if any(mine[one].id != one for one in mine) else "")
            # A click on another row may have ended the typing, and the rows must not move yet.
            QTimer.singleShot(0, self, show)

    def _duplicate(self) -> None:
        copies, taken = [], {entry.name for entry in self._library.own}
        for entry in self.browser.selected():
            content = entry.content.but(name=_name_for_a_copy(entry.name, taken))
            taken.add(content.name)
            # A copy is another creature, which a newer file of the original must not update.
            copies.append(
                entry.as_new().holding(content.but(as_read=None) if entry.creature else content)
            )
        self._put(copies)

    def _delete(self) -> None:
        own = [entry for entry in self.browser.selected() if not entry.is_bundled]
        if self.kind:
            self._put([entry.but(deleted=True) for entry in own], "Moved to Deleted and replaced.")
        else:
            with contextlib.suppress(NotSavedError):
                self._library.forget(own)
            self._show()

    def _restore(self) -> None:
        self._put([entry.but(deleted=False) for entry in self.browser.selected()], "Restored.")

    def _export(self) -> None:
        picked = self.browser.selected()
        if path := ask_where_to_save(self, "Export", Path.home() / f"entries{library.SUFFIX}"):
            library.export(path, picked)
            self.said.setText(f"Exported {count(len(picked), 'item')} to {path}.")

    def _import(self) -> None:
        if review := choose_and_import(self, self._controller):
            review.accepted.connect(self._show)


def _name_for_a_copy(name: str, taken: set[str]) -> str:
    stem = re.sub(r" \(copy( [0-9]+)?\)$", "", name)[:180]
    names = (f"{stem} (copy {n})" if n > 1 else f"{stem} (copy)" for n in itertools.count(1))
    return next(one for one in names if one not in taken)
