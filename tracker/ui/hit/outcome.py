"""The result of one line of a burst or a blast."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.describe import carried_report, hit_report
from tracker.rules.hit import HitResult
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, row, tooltip
from tracker.ui.widgets.chips import ChipStrip


class Outcome(QWidget):
    """A chip, and words beside it or beneath. The working is its tooltip."""

    def __init__(self, on_two_lines: bool = False) -> None:
        super().__init__()
        self.chips, self.summary = ChipStrip(), Label(tone="muted", size=12, wrap=True)
        if on_two_lines:
            layout = column(self.chips, self.summary, spacing=0)
            # The lines below stay where they are when a result appears.
            self.setMinimumHeight(theme.px(40))
        else:
            self.chips.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
            layout = row(self.chips, self.summary, 0)
            layout.setStretch(1, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_result(self, result: HitResult | None) -> None:
        self.chips.show_chips([hit_report.headline(result)] if result else [])
        words, working = [], []
        if result:
            words, working = carried_report.riders(result), carried_report.step_lines(result)
        if result and hit_report.is_settled(result):
            effects = [*hit_report.things_to_play_out(result), *carried_report.wear(result)]
            words.insert(0, ", ".join([hit_report.armor_summary(result), *effects]))
        self.summary.setText(" · ".join(words))
        self.summary.setVisible(bool(words))
        self.summary.setToolTip(tooltip(*working))
