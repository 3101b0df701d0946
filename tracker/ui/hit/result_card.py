"""Step 3: what the armor did, and what follows."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.describe import hit_report
from tracker.describe.verdict import verdict_on
from tracker.rules.hit import HitResult
from tracker.rules.scale import CRIPPLED, MAJOR
from tracker.rules.steps import Step
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, heading
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable

_STEEL = (QColor("#6f7885"), QColor("#ffffff"))
# Its share of the bar, a label and a shorter one, and the fill and ink.
Segment = tuple[int, str, str, tuple[QColor, QColor]]


class Bar(QWidget):
    """Colored segments side by side: the armor bar, or with one segment, the result's banner."""

    def __init__(self, height: int, text_size: int) -> None:
        super().__init__()
        self.segments: Sequence[Segment] = ()
        self._text_size = text_size
        self.setFixedHeight(theme.px(height))

    def show_segments(self, segments: Sequence[Segment]) -> None:
        self.segments = [segment for segment in segments if segment[0]]
        self.setAccessibleName(", ".join(segment[1] for segment in self.segments))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        least, left = theme.px(44), 0
        spare = self.width() - least * len(self.segments)
        total = sum(segment[0] for segment in self.segments)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for share, label, short, (fill, ink) in self.segments:
                box = QRect(left, 0, least + spare * share // total - 2, self.height())
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill)
                painter.drawRoundedRect(box, 5, 5)
                inside = box.adjusted(theme.px(9), 0, -2, 0)
                font = theme.font(self._text_size, bold=True)
                text = label if theme.text_width(label, font) <= inside.width() else short
                fits = theme.text_width(text, font) <= inside.width()
                painter.setFont(font if fits else theme.font(12, bold=True))
                painter.setPen(ink)
                painter.drawText(
                    inside, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, text
                )
                left += box.width() + 2


class ResultCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.bar = Bar(height=34, text_size=13)
        self.working = CellTable("Working", {"Step": STRETCH, "Value": 118}, 22, headed=False)
        self.working.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.working.setSelectionMode(CellTable.SelectionMode.NoSelection)
        self.banner = Bar(height=46, text_size=19)
        self.effects, self.owes = Label(wrap=True), Label(wrap=True)
        self.fill(heading("3  Armor and result", "accent"), self.bar, self.working, self.banner)
        self.fill(self.effects, self.owes)

    def show_waiting(self, message: str, steps: Sequence[Step] = ()) -> None:
        self.bar.show_segments([(1, "", "", theme.severity_colors(None))])
        self._show_steps(steps)
        self.banner.show_segments([(1, message, message, theme.severity_colors(None))])
        self.effects.clear()
        self.owes.clear()

    def show_result(self, result: HitResult) -> None:
        got, kind = result.got, result.prepared.damage.type
        through = f"{got.through} {kind} through"
        segments: list[Segment] = [
            (got.stopped, f"{got.stopped} stopped by DR", f"{got.stopped} DR", _STEEL),
            (got.blunt, f"{got.blunt} blunted", f"{got.blunt} EP", theme.severity_colors(MAJOR)),
            (got.through, through, str(got.through), theme.severity_colors(CRIPPLED)),
        ]
        nothing = "Stopped by the armor" if result.prepared.shot else "No damage"
        self.bar.show_segments(segments if result.basic else [(1, nothing, nothing, _STEEL)])
        self._show_steps(result.steps)
        label, level = verdict_on(result)
        self.banner.show_segments([(1, label, label, theme.severity_colors(level))])
        self.effects.setText(" · ".join(hit_report.side_effects(result)))
        self.owes.setText(f"Owes: {hit_report.owes(result) or 'no rolls'}")

    def _show_steps(self, steps: Sequence[Step]) -> None:
        self.working.show_rows([(Cell(step.label), Cell(step.value, bold=True)) for step in steps])
        font = theme.font(bold=True)
        widest = max((theme.text_width(step.value, font) for step in steps), default=0)
        self.working.setColumnWidth(1, min(widest + theme.px(10), theme.px(190)))
