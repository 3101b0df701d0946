"""One combatant's stat block, to be read only."""

from html import escape

from PySide6.QtWidgets import QFrame, QTextEdit

from tracker.describe.stat_block import Line, stat_block
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.ui.widgets import theme


class StatsView(QTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Stats")
        self.setReadOnly(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(theme.font())
        self.document().setDocumentMargin(0)
        self.viewport().setAutoFillBackground(False)
        self._shown: tuple[str | None, str] = None, ""

    def show_combatant(self, who: Combatant | None, rules: Switches) -> None:
        page = as_html(stat_block(who, rules)) if who else ""
        shown = who.id if who else None, page
        if shown != self._shown:
            # The GM keeps their place while the same creature changes.
            place = self.verticalScrollBar().value() if shown[0] == self._shown[0] else 0
            self._shown = shown
            self.setHtml(page)
            self.verticalScrollBar().setValue(place)


def as_html(sections: dict[str, list[Line]]) -> str:
    """A heading with no lines is left out."""
    return "".join(_section(heading, lines) for heading, lines in sections.items() if lines)


def _section(heading: str, lines: list[Line]) -> str:
    style = f"color:{theme.tone('muted').name()}; font-size:{theme.px(11)}px; font-weight:bold"
    paragraphs = [f"<p style='margin:7px 0 1px 0; {style}'>{escape(heading.upper())}</p>"]
    for line in lines:
        lead = f"<b>{escape(line.lead)}</b>  " if line.lead else ""
        text = f"{lead}{escape(line.text)}" or " "
        paragraphs.append(f"<p style='margin:1px 0; white-space:pre-wrap'>{text}</p>")
    return "".join(paragraphs)
