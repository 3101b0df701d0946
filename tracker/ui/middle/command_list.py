"""The commands that fit what has been typed after a `/`, and the preview under them."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QWidget

from tracker.entry.commands import COMMANDS, LineCommand, split_command
from tracker.entry.names import matching_names
from tracker.text import capital
from tracker.ui.commands import Command
from tracker.ui.middle.line_preview import Preview
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, restyle, tooltip
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row
from tracker.ui.widgets.chips import ChipStrip
from tracker.ui.widgets.keys import native

_MOST_ROWS = 10
_ROW_HEIGHT = 24

Offer = LineCommand | Command


def offers_for(line: str, menu_commands: Sequence[Command]) -> list[Offer]:
    """The likeliest first."""
    name, rest = split_command(line)
    begun = [one for one in COMMANDS.values() if one.name.startswith(name)]
    if name in COMMANDS:
        begun = [COMMANDS[name]]
    typed, labels = f"{name} {rest}".strip().lower(), [one.label for one in menu_commands]
    found = (
        dict(matching_names(typed, tuple(labels)))
        if typed
        else dict.fromkeys(range(len(labels)), False)
    )
    in_order = sorted(found, key=lambda n: (not found[n], not labels[n].lower().startswith(typed)))
    in_menus = [menu_commands[index] for index in in_order]
    # `/set a wound` is the menu's, although it starts as `/set` does.
    is_spelled_out = bool(rest and in_menus) and in_menus[0].label.lower().startswith(typed)
    return [*in_menus, *begun] if is_spelled_out else [*begun, *in_menus]


class CommandList(Card):
    """Floats over the panels, so that nothing moves, and leaves the keyboard in the line."""

    clicked = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(name="entry")
        self.setParent(window)
        self.offers: list[Offer] = []
        columns = {"Command": 270, "Purpose": STRETCH}
        self.table = CellTable("Commands", columns, _ROW_HEIGHT, headed=False)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.clicked.connect(self.clicked)
        self.preview, self.outcome = Label(wrap=True), ChipStrip()
        self.hint = Label(tone="muted", size=12, wrap=True)
        self.fill(self.table, self.preview, self.outcome, self.hint)
        self.body.setSpacing(3)
        self.hide()

    @property
    def chosen(self) -> Offer | None:
        return next((self.offers[line] for line in self.table.selected_rows()), None)

    def show_offers(self, offers: list[Offer], choose_first: bool) -> None:
        self.table.clearSelection()
        self.offers = offers
        self.table.show_rows([_row(offer) for offer in offers])
        self.table.scrollToTop()
        if offers and choose_first:
            self.table.selectRow(0)
        self.table.setVisible(bool(offers))

    def show_preview(self, shown: Preview) -> None:
        self.preview.setText(shown.text)
        self.preview.setToolTip(tooltip(shown.steps))
        restyle(self.preview, "tone", shown.tone)
        self.outcome.show_chips(shown.chips)
        self.outcome.setVisible(bool(shown.chips))
        self.hint.setText(shown.hint)
        self.setVisible(bool(shown.text))

    def place_above(self, line: QWidget) -> None:
        corner, width = line.mapTo(self.window(), QPoint(0, 0)), line.width()
        if self.offers:
            width = max(width, min(theme.px(720), self.window().width() - corner.x() - 8))
        rows = min(len(self.offers), _MOST_ROWS, corner.y() // 2 // theme.px(_ROW_HEIGHT))
        self.table.setFixedHeight(rows * theme.px(_ROW_HEIGHT) + 2)
        self.body.invalidate()
        height = min(self.heightForWidth(width), corner.y() - 3)
        self.setGeometry(corner.x(), corner.y() - height - 3, width, height)
        self.raise_()


def _row(offer: Offer) -> Row:
    if isinstance(offer, LineCommand):
        return Cell(offer.usage, bold=True), Cell(capital(offer.purpose), tone="muted")
    tone = "text" if offer.is_enabled else "faint"
    return Cell(offer.label, tone=tone), Cell(native(offer.keys), tone="muted")
