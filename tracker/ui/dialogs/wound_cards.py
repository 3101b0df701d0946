"""Printing wound cards, or saving them as a PDF."""

import html
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPainter, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QWidget

from tracker.describe import wound_card
from tracker.describe.overview import statistics
from tracker.describe.traits import reminders
from tracker.describe.wound_card import CardRow
from tracker.errors import InputError
from tracker.model.combatant import Combatant, Side
from tracker.model.encounter import Encounter
from tracker.model.switches import Switches
from tracker.model.vocabulary import Act
from tracker.storage import disk
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, Label, button, scrolling
from tracker.ui.widgets.dialog import FormDialog, headline
from tracker.ui.widgets.files import ask_where_to_save
from tracker.ui.widgets.forms import NameTick, tick_grid

# A card is laid out this many pixels wide, and scaled to the paper.
_WIDTH = 940
_MARGIN_MILLIMETERS = 12
_UNBROKEN = "style='white-space:pre'"


class WoundCardsDialog(FormDialog):
    def __init__(self, parent: QWidget, encounter: Encounter) -> None:
        super().__init__(parent, "Wound cards", "Save as PDF…")
        self._encounter = encounter
        ticks = [self.form.add(who.id, NameTick(who.name)) for who in encounter.combatants]
        self.form.load(
            (who.id, who.side is Side.PARTY and who.can(Act.BE_SEEN))
            for who in encounter.combatants
        )
        grid = tick_grid(ticks, columns=3)
        about = Label(
            "A page for each, with which a player can work out their own wounds.", "muted"
        )
        to_print = button("&Print…", self._print)
        self.lay_out(headline("Wound cards"), about, Card(scrolling(grid)), buttons=(to_print,))
        self.fit(620)

    def preview(self) -> None:
        self._chosen()

    def accept(self) -> None:
        with self.showing_refusals():
            chosen = self._chosen()
            if path := ask_where_to_save(self, "Save as PDF", Path.home() / "wound cards.pdf"):
                buffer = QBuffer()
                buffer.open(QBuffer.OpenModeFlag.WriteOnly)
                paint_cards(QPdfWriter(buffer), chosen, self._encounter.rules)
                disk.write_whole(path, bytes(buffer.data().data()))
                self.done(self.DialogCode.Accepted)

    def _chosen(self) -> list[Combatant]:
        if chosen := [who for who in self._encounter.combatants if self.form[who.id].value()]:
            return chosen
        raise InputError("Tick at least one")

    def _print(self) -> None:
        # Loaded only now, since it asks the system for its printers.
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        with self.showing_refusals():
            chosen, printer = self._chosen(), QPrinter(QPrinter.PrinterMode.HighResolution)
            if QPrintDialog(printer, self).exec():
                paint_cards(printer, chosen, self._encounter.rules)
                self.done(self.DialogCode.Accepted)


def paint_cards(device: QPagedPaintDevice, chosen: Sequence[Combatant], rules: Switches) -> None:
    device.setPageMargins(QMarginsF(*[_MARGIN_MILLIMETERS] * 4), QPageLayout.Unit.Millimeter)
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer did not start")
    for index, who in enumerate(chosen):
        if index:
            device.newPage()
        document = QTextDocument()
        document.setHtml(card_html(who, rules))
        document.setTextWidth(_WIDTH)
        # Where one table needs more, the other is as wide.
        document.setTextWidth(max(_WIDTH, document.size().width()))
        size = document.size().expandedTo(QSizeF(_WIDTH, 1))
        scale = min(device.width() / size.width(), device.height() / size.height())
        painter.resetTransform()
        painter.scale(scale, scale)
        document.drawContents(painter)
    painter.end()


def card_html(who: Combatant, rules: Switches) -> str:
    # An effect on DR would pass for the character's armor, and may be the GM's secret.
    who = who.but(effects=())
    fresh = Combatant(id=who.id, name=who.name, sheet=who.sheet)
    traits = " · ".join(reminders(who.sheet.but(other_traits=())))
    lines = (statistics(fresh, rules), traits, wound_card.instructions(who, rules))
    return (
        "<body style='color:black; font-size:12px'>"
        f"<p style='font-size:22px; font-weight:bold; margin:0'>{html.escape(who.name)}</p>"
        + _paragraphs(lines)
        + _table(wound_card.wound_table(who, rules), padding=3, boxes=0)
        + _table(wound_card.location_table(who, rules), padding=4, boxes=3)
        + _paragraphs(wound_card.roll_notes(who, rules))
        + "</body>"
    )


def _paragraphs(lines: Sequence[str]) -> str:
    return "".join(f"<p style='margin:4px 0'>{html.escape(line)}</p>" for line in lines if line)


def _table(rows: Sequence[CardRow], padding: int, boxes: int) -> str:
    """With `boxes`, the last column is that many, to write wounds in."""
    *headings, last = map(html.escape, rows[0].cells)
    lines = [
        "".join(f"<th {_UNBROKEN}>{text}</th>" for text in headings)
        + f"<th colspan={boxes or 1} {_UNBROKEN}>{last}</th>"
    ]
    for cells, level in rows[1:]:
        first, *others = map(html.escape, cells)
        fill, ink = theme.severity_colors(level)
        style = "" if level is None else f"background:{fill.name()}; color:{ink.name()}"
        middle = others[:-1] if boxes else others
        to_write_in = [others[-1], *[""] * (boxes - 1)] if boxes else []
        lines.append(
            f"<td style='white-space:nowrap; {style}'>{first}</td>"
            + "".join(f"<td align=center {_UNBROKEN}>{text}</td>" for text in middle)
            + "".join(
                f"<td width=48 style='font-size:8px; white-space:nowrap'>{text}</td>"
                for text in to_write_in
            )
        )
    style = "border-collapse:collapse; border-color:#999; margin-top:10px"
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f"<table width=100% border=1 cellpadding={padding} style='{style}'>{body}</table>"
