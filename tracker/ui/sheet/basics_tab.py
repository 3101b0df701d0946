"""Attributes, defenses, other traits and notes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.model.sheet import Sheet
from tracker.model.typed_traits import recognize
from tracker.rules.scale import scale
from tracker.text import listed, number
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, heading, row
from tracker.ui.widgets.forms import Form, captioned, group, whole_number

_GROUPS = {
    "Attributes": {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT"},
    "Secondary": {"hp": "HP", "will": "Will", "per": "Per", "fp": "FP"},
    "Movement": {"speed": "Basic Speed", "move": "Move", "balance_skill": "Acrobatics or Judo"},
    "Defenses": {"dodge": "Dodge", "parry": "Parry", "block": "Block", "db": "Shield DB"},
    "Size": {"sm": "SM", "rt": "RT"},
}
_HINT = (
    "Gray figures are derived; type over them to set them. Give FP 0 for what never tires.\n"
    "Give defenses with any shield, and before Combat Reflexes; Shield DB says how much of each "
    "is the shield's. The Parry and Block here count only while no ready attack has one."
)


class BasicsTab(QWidget):
    changed = Signal()

    def __init__(self, form: Form, sheet: Sheet) -> None:
        super().__init__()
        self._form = form
        groups = (
            group(title, captioned(*(form.number(*one, "10", width=56) for one in names.items())))
            for title, names in _GROUPS.items()
        )
        self.recognized = Label(size=12, wrap=True)
        self.unapplied = Label(tone="alarm", size=12, wrap=True)
        self.reminders, self.notes = QPlainTextEdit(), QPlainTextEdit()
        boxes = []
        for box, title, text in (
            (self.reminders, "Other traits, one a line", "\n".join(sheet.other_traits)),
            (self.notes, "Notes", sheet.notes),
        ):
            box.setAccessibleName(title)
            box.setPlainText(text)
            box.setTabChangesFocus(True)
            box.setMinimumHeight(theme.px(84))
            box.textChanged.connect(self.changed)
            boxes.append(column(heading(title), box))
        advice = Label(_HINT, "muted", size=12, wrap=True)
        layout = column(row(*groups, spacing=theme.px(16)), advice, row(*boxes), spacing=10)
        layout.setStretch(2, 1)
        layout.addLayout(column(self.recognized, self.unapplied))
        self.setLayout(layout)

    def values(self) -> dict[str, object]:
        values: dict[str, object] = {
            "other_traits": self._typed_traits(),
            "notes": self.notes.toPlainText(),
        }
        if not self._form["hp"].value() and self._form["st"].value():
            values["hp"] = max(1, whole_number(self._form.field("st")) or 0)
        return values

    def show_derived(self, sheet: Sheet) -> None:
        derived = {
            "hp": max(1, sheet.st),
            "rt": number(scale(sheet.hp)),
            "fp": sheet.ht,
            "will": sheet.iq,
            "per": sheet.iq,
            "db": 0,
            "sm": 0,
            "speed": f"{sheet.but(speed=None).basic_speed:g}",
            "move": sheet.but(move=None).basic_move,
            "dodge": sheet.but(dodge=None).basic_dodge,
            **dict.fromkeys(("parry", "block", "balance_skill"), "–"),
        }
        for name, figure in derived.items():
            self._form.field(name).setPlaceholderText(str(figure))
        self._show_recognized(sheet)

    def _typed_traits(self) -> tuple[str, ...]:
        lines = (" ".join(line.split()) for line in self.reminders.toPlainText().splitlines())
        return tuple(filter(None, lines))

    def _show_recognized(self, sheet: Sheet) -> None:
        found = recognize(self._typed_traits(), dict(sheet))
        names = listed([text.strip() for text in found.applied])
        self.recognized.setText(f"Recognized, and moved to the Traits tab when you save: {names}")
        self.recognized.setVisible(bool(found.applied))
        faults = [f"{text} is only a reminder: {why}." for text, why in found.refused.items()]
        self.unapplied.setText("\n".join(faults))
        self.unapplied.setVisible(bool(faults))
