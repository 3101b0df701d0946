"""Edits one piece of armor, showing its DR, EP and dice as they are derived."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.dice.damage import DamageType
from tracker.model.armor import ArmorPiece, EdgeProtection
from tracker.model.base import Frozen, Score
from tracker.model.body import BodyPlan
from tracker.rules.armor import convert
from tracker.rules.guns import dr_as_dice
from tracker.rules.layers import hard
from tracker.text import number
from tracker.ui.sheet.coverage import Coverage
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, heading, row, tooltip
from tracker.ui.widgets.forms import Choice, Field, Form, Tick, captioned, group, tick_grid

_FACINGS = {"all": "All round", "front": "Front only", "back": "Back only"}
_AROUND_THE_TEXT = 16
_WEAR = {None: "Does not wear", "ablative": "Ablative", "semi_ablative": "Semi-ablative"}
_ABOUT_WEAR = (
    "Ablative armor loses 1 DR for each point that it stops, and semi-ablative armor 1 for each "
    "10 points that reach it."
)
_TICKS = {
    "flexible": ("Flexible", "Mail, leather and cloth"),
    "ballistic": ("Ballistic", "Soft, bullet-resistant fabric"),
    "insert": ("Insert", "A plate worn in ballistic fabric"),
    "natural": ("Natural", "Hide or shell: its DR is not converted, and it costs points"),
    "force_field": ("Force field", "Hard, outside what is worn, and over every location"),
    "worn": ("Worn", "Untick to take it off"),
}


class _AgainstOneType(Frozen):
    dr: Score | None = None
    ep: EdgeProtection | None = None


class PieceEditor(QWidget):
    changed = Signal()

    def __init__(self, body: BodyPlan) -> None:
        super().__init__()
        form = self.form = Form(self)
        self._original = ArmorPiece()
        self.by_type = {kind: Form(self) for kind in DamageType}
        self.converted = {kind: Label(tone="muted") for kind in DamageType}
        self.dice = Label(tone="muted")
        self.coverage = Coverage(body)
        name = form.add("name", Field("Name of the piece"))
        grid = self._grid()
        ticks = [form.add(key, Tick(*words)) for key, words in _TICKS.items()]
        hardened = form.add("hardened", Choice("Hardened", {n: str(n) for n in range(7)}))
        variable = form.add("variable", Field("Variable DR", "1d", width=56))
        facing = form.add("facing", Choice("Facing", _FACINGS))
        wear = form.add("wear", Choice("Wear", _WEAR))
        wear.setToolTip(tooltip(_ABOUT_WEAR))
        kind = group(
            "Kind",
            tick_grid(ticks, columns=2),
            captioned(hardened, variable, facing, wear),
            spacing=8,
        )
        covers = column(heading("Covers"), self.coverage, spacing=4)
        lower = row(kind, covers, spacing=14)
        lower.setStretch(1, 1)
        layout = column(row(Label("Name"), name, self.dice), grid, lower, spacing=10)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        for source in (form, *self.by_type.values()):
            source.changed.connect(self.changed)
        self.coverage.changed.connect(self.changed)

    def load(self, piece: ArmorPiece, body: BodyPlan) -> None:
        self._original = piece
        self.form.load(piece)
        for kind, form in self.by_type.items():
            form.load([("dr", piece.dr_vs.get(kind)), ("ep", piece.ep_vs.get(kind))])
        self.coverage.load(piece.but(force_field=False), body)

    def piece(self) -> ArmorPiece:
        against = {kind: form.build(_AgainstOneType) for kind, form in self.by_type.items()}
        piece = self.form.edit(
            self._original,
            dr_vs={kind: one.dr for kind, one in against.items() if one.dr is not None},
            ep_vs={kind: one.ep for kind, one in against.items() if one.ep is not None},
            locations=self.coverage.locations(),
        )
        self.coverage.setEnabled(not piece.force_field)
        met = hard(piece) if piece.force_field else piece
        for kind, form in self.by_type.items():
            dr, ep = convert(met, kind)
            form.field("dr").setPlaceholderText(str(piece.book_dr(kind)))
            form.field("ep").setPlaceholderText(number(ep) if kind.is_edged else "")
            self.converted[kind].setText(str(dr))
        dice = dr_as_dice(piece.book_dr(DamageType.PIERCING))
        self.dice.setText(f"Against guns: {dice} {'soft' if met.ballistic else 'hard'}")
        return piece

    def _grid(self) -> QGridLayout:
        grid, center = QGridLayout(), Qt.AlignmentFlag.AlignCenter
        grid.setSpacing(3)
        for line, text in enumerate(("", "Book DR", "Own EP", "DR with EP on")):
            grid.addWidget(
                Label(text, "muted" if line == 3 else ""), line, 0, 1, 2 if line == 3 else 1
            )
        grid.addWidget(Label("All", bold=True), 0, 1, center)
        grid.addWidget(self.form.number("dr", "Book DR", "0", 48), 1, 1)
        grid.addWidget(self.form.number("ep", "Own EP", "auto", 48), 2, 1)
        self.form["ep"].setToolTip(
            "With an EP of its own (or inf), a piece's DR is used as written"
        )
        three_digits = theme.text_width("000", theme.font()) + _AROUND_THE_TEXT
        for place, (kind, form) in enumerate(self.by_type.items(), start=2):
            grid.addWidget(Label(kind, "muted", size=12), 0, place, center)
            for line, name in enumerate(("dr", "ep"), start=1):
                field = form.number(name, f"{name.upper()} against {kind.label}", width=0)
                field.setMinimumWidth(three_digits)
                grid.addWidget(field, line, place)
            grid.addWidget(self.converted[kind], 3, place, center)
        return grid
