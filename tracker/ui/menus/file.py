"""New, Open, Save and Recent, and what to offer when one of them fails."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tracker.describe.log_export import as_markdown, players_markdown
from tracker.entry.example import example_fight
from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.fight.roster import party_of
from tracker.model.encounter import Encounter
from tracker.storage import disk, stored_fights
from tracker.storage.comparison import when
from tracker.storage.encounter_file import SUFFIX, DamagedFileError
from tracker.storage.fight_store import ChangedOutsideError
from tracker.storage.stored_fights import Listing
from tracker.storage.working_copy import DamagedCopyError
from tracker.ui.commands import Command
from tracker.ui.controller import Controller
from tracker.ui.library.paste import Paste
from tracker.ui.widgets.basic import literal
from tracker.ui.widgets.files import ask_where_to_save
from tracker.ui.widgets.notice import Notice, Remedies

_FILTER = f"Encounters (*{SUFFIX} *.json);;All files (*)"
_BACKUPS_OFFERED = 3


class FileCommands:
    def __init__(
        self, window: QWidget, controller: Controller, notice: Notice, warning: Notice
    ) -> None:
        self._window, self._controller, self._notice = window, controller, notice
        self._store, self._warning = controller.store, warning
        self.paste = Paste(window, controller)
        self.recent = QMenu("Recent", window)
        self.discard = QMenu("Discard an unsaved fight", window)
        self.discard.aboutToShow.connect(self._fill_discard)
        self.recent.aboutToShow.connect(self._fill_recent)

    # fmt: off
    def commands(self) -> list[Command]:
        return [
            Command("new", "New", "Ctrl+N", lambda: self.begin(self._store.blank_fight())),
            Command("open", "Open…", "Ctrl+O", lambda: self._with_chosen_file(self.open)),
            Command("example", "Open the example", "", self.open_example),
            Command("paste", "Paste a stat block…", "Ctrl+V", self.paste.run),
            Command("save", "Save", "Ctrl+S", self._save),
            Command("save_as", "Save As…", "Ctrl+Shift+S", self.save_as),
            Command("party_to_new", "Take the party to a new encounter", "", self._party_to_new),
            Command("party_to_saved", "Take the party to a saved encounter…", "",
                    self._party_to_saved),
            Command("import", "Import files…", "Ctrl+I", partial(self._import, folder=False)),
            Command("import_folder", "Import a folder…", "", partial(self._import, folder=True)),
            Command("export_log", "Export the players' log…", "", self._export_log),
            Command("export_full_log", "Export the GM's full log…", "", self._export_all),
            Command("cards", "Wound cards…", "Ctrl+P", self._wound_cards,
                    lambda: self._controller.encounter.combatants),
        ]
    # fmt: on

    def begin(self, fight: Fight, edited: bool = False) -> None:
        with self._controller.using_store() as store:
            store.begin(fight, edited)

    def open_example(self) -> None:
        self.begin(example_fight())

    def open(self, path: Path) -> bool:
        if not self._opening(lambda: self._store.open(path)):
            return False
        self._offer_later_play()
        return True

    def resume_latest(self) -> None:
        self._opening(self._store.resume_latest, self._warning.add)
        self._offer_later_play()

    def show_mismatch(self, notice: Notice) -> None:
        mismatch, file = self._store.mismatch, self._store.file
        if not (mismatch and file):
            notice.hide()
            return
        remedies: dict[str, Callable[[], object]] = {}
        if mismatch.can_open:
            remedies["Open the file"] = partial(self.open, file)
        remedies["Save this one there"] = partial(self._write, file, overwrite=True)
        notice.tell(mismatch.message, remedies | {"Save As…": self.save_as})

    def save_as(self) -> None:
        suggestion = self._store.file or self._folder() / f"fight{SUFFIX}"
        if path := ask_where_to_save(self._window, "Save As", suggestion):
            self._write(path, overwrite=True)

    def _save(self) -> None:
        if self._store.file:
            self._write(self._store.file, overwrite=False)
        else:
            self.save_as()

    def _write(self, path: Path, overwrite: bool) -> None:
        elsewhere = {"Save As…": self.save_as}
        try:
            with self._controller.using_store() as store:
                replaced = store.save(path, overwrite)
            self._notice.hide()
            if replaced:
                self._notice.tell(f"Saved. What the file held before is kept as {replaced}")
        except ChangedOutsideError as error:
            replace = {"Replace it": lambda: self._write(path, overwrite=True)}
            self._notice.tell(f"{error}, so nothing was written", elsewhere | replace)
        except InputError as error:
            self._notice.tell(
                f"{error}. The fight is still open, and any old file is whole", elsewhere
            )

    def _opening(
        self, switch: Callable[[], str | None], tell: Callable[[str, Remedies], None] | None = None
    ) -> bool:
        tell = tell or self._notice.tell
        try:
            with self._controller.using_store():
                warning = switch()
        except DamagedFileError as error:
            tell(str(error), self._ways_back(error))
            return False
        except InputError as error:
            tell(str(error), {})
            return False
        if warning:
            self._warning.add(warning)
        return True

    def _ways_back(self, error: DamagedFileError) -> Remedies:
        offers: dict[str, Callable[[], object]] = {}
        backups = self._store.backups.of(error.path)
        if isinstance(error, DamagedCopyError) and error.file:
            backups += self._store.backups.of(error.file)
            if error.file.exists():
                offers["Open the file"] = partial(self.open, error.file)
        for backup in sorted(backups, reverse=True)[:_BACKUPS_OFFERED]:
            offers.setdefault(
                f"Backup of {when(backup.made)}", partial(self._open_backup, backup.path)
            )
        return offers

    def _offer_later_play(self) -> None:
        if later := self._store.later_play():
            self._notice.tell(
                f"This is the file as saved. You played on from it until {when(later.changed)}",
                {"Open that instead": partial(self._resume, later)},
            )

    def _resume(self, fight: Listing) -> None:
        self._opening(partial(self._store.resume, fight.path))

    def _discard(self, fight: Listing) -> None:
        def bring_back() -> None:
            try:
                stored_fights.bring_back(fight.path)
            except InputError as error:
                self._notice.tell(str(error))

        try:
            stored_fights.discard(fight.path)
            self._notice.tell(f"Discarded {_label(fight)}", {"Bring it back": bring_back})
        except InputError as error:
            self._notice.tell(str(error))

    def _open_backup(self, path: Path) -> None:
        self._opening(lambda: self._store.open_backup(path))

    def _party_to_new(self) -> None:
        party = party_of(self._controller.encounter)
        self.begin(Fight.starting_at(Encounter(rules=self._controller.encounter.rules)))
        self._controller.submit(party)

    def _party_to_saved(self) -> None:
        party = party_of(self._controller.encounter)

        def open_and_join(path: Path) -> None:
            if self.open(path):
                self._controller.submit(party)

        self._with_chosen_file(open_and_join)

    def _export_log(self) -> None:
        self._export("Players' log", players_markdown(self._controller.fight.log))

    def _export_all(self) -> None:
        title = self._store.file.stem if self._store.file else "Fight"
        self._export(f"{title} GM's log", as_markdown(title, self._controller.fight.log))

    def _export(self, name: str, markdown: str) -> None:
        if path := ask_where_to_save(self._window, "Export", self._folder() / f"{name}.md"):
            disk.write_whole(path, markdown.encode())

    def _import(self, folder: bool) -> None:
        from tracker.ui.library.review import choose_and_import

        choose_and_import(self._window, self._controller, folder)

    def _wound_cards(self) -> None:
        from tracker.ui.dialogs.wound_cards import WoundCardsDialog

        WoundCardsDialog(self._window, self._controller.encounter).open()

    def _with_chosen_file(self, use: Callable[[Path], object]) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()), _FILTER)
        if chosen:
            use(Path(chosen))

    def _folder(self) -> Path:
        return next(
            (Path(one).parent for one in self._store.settings.value.recent_files), Path.home()
        )

    def _fill_recent(self) -> None:
        self.recent.clear()
        for fight in self._store.other_fights():
            if fight.is_in_use:
                label = f"{_label(fight)}, open in another window"
                self.recent.addAction(literal(label)).setEnabled(False)
            else:
                _offer(self.recent, _label(fight), partial(self._resume, fight))
        self.recent.addSeparator()
        for file in map(Path, self._store.settings.value.recent_files):
            _offer(self.recent, f"{file.name}  —  {file.parent}", partial(self.open, file))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _fill_discard(self) -> None:
        self.discard.clear()
        for fight in self._store.other_fights():
            if not fight.is_in_use:
                _offer(self.discard, _label(fight), partial(self._discard, fight))
        if self.discard.isEmpty():
            self.discard.addAction("There is none").setEnabled(False)


def _label(fight: Listing) -> str:
    file = f"{Path(fight.header.file).name}: " if fight.header.file else ""
    return f"{file}{fight.header.cast or 'A fight'} (unsaved, {when(fight.changed)})"


def _offer(menu: QMenu, label: str, run: Callable[[], object]) -> None:
    menu.addAction(literal(label)).triggered.connect(lambda: run())
