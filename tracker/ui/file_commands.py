"""New, Open, Save and Recent, and what to offer when one of them fails."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tracker.describe.log_export import as_markdown
from tracker.entry.example import example_fight
from tracker.errors import InputError
from tracker.fight.history import Fight
from tracker.fight.roster import party_of
from tracker.model.encounter import Encounter
from tracker.storage import disk
from tracker.storage.encounter_file import SUFFIX, DamagedFileError
from tracker.storage.fight_store import ChangedOutsideError
from tracker.ui.commands import Command
from tracker.ui.controller import Controller
from tracker.ui.panels.notice import Notice
from tracker.ui.widgets.basic import literal
from tracker.ui.widgets.files import ask_where_to_save

_FILTER = f"Encounters (*{SUFFIX} *.json);;All files (*)"
_BACKUPS_OFFERED = 3
_WHEN = "%d %b %H:%M"


class FileCommands:
    def __init__(
        self, window: QWidget, controller: Controller, notice: Notice, warning: Notice
    ) -> None:
        self._window, self._controller, self._notice = window, controller, notice
        self._store, self._warning = controller.store, warning
        self.recent = QMenu("Recent", window)
        self.recent.aboutToShow.connect(self._fill_recent)

    def menu(self) -> list[Command | QMenu | None]:
        return [
            Command("new", "New", "Ctrl+N", lambda: self.begin(self._store.blank_fight())),
            Command("open", "Open…", "Ctrl+O", lambda: self._with_chosen_file(self.open)),
            self.recent,
            Command("example", "Open the example", "Ctrl+Shift+X", self.open_example),
            None,
            Command("save", "Save", "Ctrl+S", self._save),
            Command("save_as", "Save As…", "Ctrl+Shift+S", self.save_as),
            None,
            Command(
                "party_to_new",
                "Take the party to a new encounter",
                "Ctrl+Shift+N",
                self._party_to_new,
            ),
            Command(
                "party_to_saved",
                "Take the party to a saved encounter…",
                "Ctrl+Shift+O",
                self._party_to_saved,
            ),
            None,
            Command("export_log", "Export the log…", "Ctrl+Shift+G", self._export_log),
            Command(
                "cards",
                "Wound cards…",
                "Ctrl+P",
                self._wound_cards,
                lambda: self._controller.encounter.combatants,
            ),
            None,
        ]

    def begin(self, fight: Fight, edited: bool = False) -> None:
        with self._controller.using_store() as store:
            store.begin(fight, edited)

    def open_example(self) -> None:
        self.begin(example_fight())

    def open(self, path: Path) -> bool:
        if not self._opening(lambda: self._store.open(path)):
            return False
        for copy, header, changed in self._store.other_fights():
            if header.file == str(self._store.file):
                resume = partial(self._opening, partial(self._store.resume, copy))
                message = (
                    f"This is the file as saved. You played on from it until {changed:{_WHEN}}"
                )
                self._notice.tell(message, {"Open that instead": resume})
                break
        return True

    def resume_latest(self) -> None:
        self._opening(self._store.resume_latest, self._warning)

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
                store.save(path, overwrite)
            self._notice.hide()
        except ChangedOutsideError as error:
            replace = {"Replace it": lambda: self._write(path, overwrite=True)}
            self._notice.tell(f"{error}, so nothing was written", elsewhere | replace)
        except InputError as error:
            self._notice.tell(
                f"{error}. The fight is still open, and any old file is whole", elsewhere
            )

    def _opening(self, switch: Callable[[], str | None], on: Notice | None = None) -> bool:
        notice = on or self._notice
        try:
            with self._controller.using_store():
                warning = switch()
        except DamagedFileError as error:
            offers = {
                f"Open the backup of {backup.made:{_WHEN}:%S}": partial(
                    self._open_backup, backup.path
                )
                for backup in self._store.backups.of(error.path)[:_BACKUPS_OFFERED]
            }
            notice.tell(str(error), offers)
            return False
        except InputError as error:
            notice.tell(str(error))
            return False
        if warning and (self._warning.isHidden() or warning not in self._warning.message.text()):
            self._warning.add(warning)
        return True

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
        title = self._store.file.stem if self._store.file else "Fight"
        if path := ask_where_to_save(self._window, "Export", self._folder() / f"{title} log.md"):
            disk.write_whole(path, as_markdown(title, self._controller.fight.log).encode())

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
        for path, header, changed in self._store.other_fights():
            name = Path(header.file).name if header.file else header.cast or "A fight"
            resume = partial(self._opening, partial(self._store.resume, path))
            self._offer(f"{name} (unsaved, {changed:{_WHEN}})", resume)
        self.recent.addSeparator()
        for file in map(Path, self._store.settings.value.recent_files):
            self._offer(f"{file.name}  —  {file.parent}", partial(self.open, file))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _offer(self, label: str, run: Callable[[], object]) -> None:
        self.recent.addAction(literal(label)).triggered.connect(lambda: run())
