"""A list of armor pieces, with an editor for the one that is picked."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.model.armor import ArmorPiece
from tracker.model.body import BodyPlan
from tracker.storage.library import Entry, Library
from tracker.ui.library.browser import PickDialog
from tracker.ui.sheet.piece_editor import PieceEditor
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import button, column, row
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable


class ArmorTab(QWidget):
    changed = Signal()

    def __init__(self, pieces: Iterable[ArmorPiece], body: BodyPlan, library: Library) -> None:
        super().__init__()
        self._pieces, self._body, self._library = list(pieces), body, library
        self._open: int | None = None
        self.list = CellTable("Armor pieces", {"Piece": STRETCH, "DR": 32})
        self.list.setFixedWidth(theme.px(200))
        self.editor = PieceEditor(body)
        self.add = button("&Add", self._add_blank)
        self.remove = button("Re&move", self._remove)
        self.side = column(
            self.list, row(self.add, self.remove), button("From the &library…", self._pick)
        )
        self.setLayout(row(self.side, self.editor, spacing=10))
        self.editor.changed.connect(self.changed)
        self.list.selectionModel().selectionChanged.connect(self._picked)
        self._show(0)

    def pieces(self) -> list[ArmorPiece]:
        if self._open is not None:
            self._pieces[self._open] = self.editor.piece()
        tones = {True: "text", False: "faint"}
        self.list.show_rows(
            [(Cell(one.name, tone=tones[one.worn]), Cell(str(one.dr))) for one in self._pieces]
        )
        return self._pieces

    def put_on(self, pieces: Iterable[ArmorPiece]) -> None:
        if self._keep_edits():
            self._pieces += pieces
            self._show(len(self._pieces) - 1)

    def fit_to(self, body: BodyPlan) -> None:
        if body != self._body and self._keep_edits():
            self._body = body
            self._show(self._open or 0)

    def _keep_edits(self) -> bool:
        """A piece with a fault stays open, so that nothing typed is lost."""
        try:
            self.pieces()
        except InputError:
            return False
        return True

    def _add_blank(self) -> None:
        self.put_on([ArmorPiece()])
        self.editor.form.field("name").setFocus()
        self.editor.form.field("name").selectAll()

    def _pick(self) -> None:
        def use(entries: list[Entry]) -> None:
            self.put_on(piece for entry in entries if entry.armor for piece in entry.armor.pieces)

        PickDialog(self, "Armor", self._library.entries("armor"), use).open()

    def _remove(self) -> None:
        if self._open is not None:
            del self._pieces[self._open]
            self._show(self._open)

    def _picked(self) -> None:
        picked = self.list.selected_rows()
        if self._open is not None and picked and picked != [self._open]:
            if self._keep_edits():
                self._show(picked[0])
            else:
                self.list.selectRow(self._open)

    def _show(self, index: int) -> None:
        self._open = None
        self.pieces()
        index = min(index, len(self._pieces) - 1)
        self.editor.load(self._pieces[index] if self._pieces else ArmorPiece(), self._body)
        if self._pieces:
            self.list.selectRow(index)
            self._open = index
        self.editor.setEnabled(bool(self._pieces))
        self.remove.setEnabled(bool(self._pieces))
        self.changed.emit()
