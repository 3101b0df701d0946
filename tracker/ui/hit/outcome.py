"""The result of one row in the table of several hits."""

from PySide6.QtWidgets import QWidget

from tracker.describe import carried_report, hit_report
from tracker.rules.hit import HitResult
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, tooltip
from tracker.ui.widgets.chips import ChipStrip


class Outcome(QWidget):
    """A chip, and words beneath it. The working is its tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.chips, self.summary = ChipStrip(), Label(tone="muted", size=12, wrap=True)
        layout = column(self.chips, self.summary, spacing=0)
        # The rows below stay where they are when a result appears.
        self.setMinimumHeight(theme.px(40))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_result(self, result: HitResult | None, why_none: str = "") -> None:
        self.chips.show_chips([hit_report.headline(result)] if result else [])
        self.chips.setVisible(result is not None)
        words, working = [why_none] if why_none else [], []
        if result:
            words, working = carried_report.riders(result), carried_report.step_lines(result)
            if fragments := carried_report.fragments(result.prepared):
                words.append(f"Fragments: {fragments}")
        if result and hit_report.is_settled(result):
            effects = [*hit_report.things_to_play_out(result), *carried_report.wear(result)]
            words.insert(0, ", ".join([hit_report.armor_summary(result), *effects]))
        self.summary.setText(" · ".join(words))
        self.summary.setVisible(bool(words))
        self.summary.setToolTip(tooltip(*working))
