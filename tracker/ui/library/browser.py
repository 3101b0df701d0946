"""A searchable list of library entries."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.describe.effects import time_left, what_it_does
from tracker.entry.names import words_of
from tracker.errors import InputError
from tracker.model.armor import ArmorPiece
from tracker.storage.library import Entry
from tracker.text import count
from tracker.ui.widgets.basic import Card, column
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Field


class Browser(QWidget):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[tuple[Entry, str]] = ()
        self.shown: list[tuple[Entry, str]] = []
        self.search = Field("Search", "Search names, traits and kinds")
        self.table = CellTable("Entries", {"Name": 230, "From": 70, "About": STRETCH})
        self.table.setSelectionMode(CellTable.SelectionMode.ExtendedSelection)
        layout = column(self.search, Card(self.table))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.search.textChanged.connect(lambda: self._filter())
        self.search.installEventFilter(self)
        self.table.selectionModel().selectionChanged.connect(self.picked)

    def show_entries(self, entries: Sequence[Entry], select: str | None = None) -> None:
        self._entries = [(entry, about(entry)) for entry in entries]
        self._filter(select)

    def selected(self) -> list[Entry]:
        return [
            self.shown[line][0] for line in self.table.selected_rows() if line < len(self.shown)
        ]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if (
            is_press
            and isinstance(event, QKeyEvent)
            and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        ):
            self.table.keyPressEvent(event)
            return True
        return False

    def _filter(self, select: str | None = None) -> None:
        typed = words_of(self.search.text())

        def has_all(text: str) -> bool:
            words = words_of(text)
            return all(any(word.startswith(start) for word in words) for start in typed)

        self.shown = [one for one in self._entries if has_all(f"{one[0].name} {one[1]}")]
        self.shown.sort(key=lambda one: not has_all(one[0].name))
        self.table.show_rows(
            [
                (
                    Cell(entry.name),
                    Cell("bundled" if entry.is_bundled else "yours", tone="muted"),
                    Cell(text, tone="muted"),
                )
                for entry, text in self.shown
            ]
        )
        self.table.clearSelection()
        self.table.selectRow(
            next((n for n, one in enumerate(self.shown) if one[0].id == select), 0)
        )
        self.picked.emit()


class PickDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        entries: Sequence[Entry],
        use: Callable[[list[Entry]], object],
    ) -> None:
        super().__init__(parent, title)
        self._use, self.browser = use, Browser()
        self.browser.show_entries(entries)
        self.browser.table.doubleClicked.connect(self.accept)
        self.lay_out(self.browser)
        self.fit(820, 520)

    def commit(self) -> None:
        if not self.browser.selected():
            raise InputError("Nothing is picked")
        self._use(self.browser.selected())


def about(entry: Entry) -> str:
    if sheet := entry.creature:
        traits = sorted(trait.label for trait in sheet.traits)
        traits += ["Damage Reduction"] if sheet.damage_reduction > 1 else []
        armor = [piece.name for piece in sheet.armor[:2]]
        return " · ".join([f"HP {sheet.hp}", f"HT {sheet.ht}", sheet.body.name, *traits, *armor])
    if entry.armor:
        pieces = entry.armor.pieces
        return ", ".join(piece.name for piece in pieces) if pieces[1:] else _piece(pieces[0])
    if entry.effect:
        return " · ".join(filter(None, [what_it_does(entry.effect), time_left(entry.effect)]))
    locations = entry.body.locations if entry.body else ()
    return f"{count(len(locations), 'location')}: {', '.join(one.name for one in locations)}"


def _piece(piece: ArmorPiece) -> str:
    facts = [f"DR {piece.dr}", *(f"{dr} vs {kind}" for kind, dr in piece.dr_vs.items())]
    facts += [f"EP {piece.ep}".replace("inf", "∞")] if piece.ep is not None else []
    facts += [f"plus {piece.variable}"] if piece.variable else []
    facts += [
        name for name in ("flexible", "ballistic", "insert", "hardened") if getattr(piece, name)
    ]
    facts += [f"{piece.facing} only"] if piece.facing != "all" else []
    covers = "all but the eyes" if piece.locations is None else ", ".join(piece.locations)
    return f"{', '.join(facts)} · {covers.replace('_', ' ')}"
