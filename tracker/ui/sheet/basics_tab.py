"""Attributes, defenses, attacks and notes."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.dice.parser import parse_damage
from tracker.errors import InputError
from tracker.model.sheet import Attack, Sheet
from tracker.rules.scale import scale
from tracker.text import number
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, heading, row
from tracker.ui.widgets.forms import Field, Form, Input, Tick, captioned
from tracker.ui.widgets.row_list import RowList

_NUMBERS = {
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ht": "HT",
    "hp": "HP",
    "rt": "RT",
    "fp": "FP",
    "will": "Will",
    "speed": "Basic Speed",
    "move": "Move",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "balance_skill": "Acrobatics or Judo",
}


class BasicsTab(QWidget):
    changed = Signal()

    def __init__(self, form: Form, sheet: Sheet) -> None:
        super().__init__()
        self._form = form
        fields = [form.number(name, label, "10", width=56) for name, label in _NUMBERS.items()]
        self.attacks = RowList("Attacks", _attack_fields)
        self.unusable = Label(tone="alarm", size=12, wrap=True)
        self.reminders, self.notes = QPlainTextEdit(), QPlainTextEdit()
        boxes = []
        for box, title, text in (
            (self.reminders, "Other traits, one a line", "\n".join(sheet.other_traits)),
            (self.notes, "Notes", sheet.notes),
        ):
            box.setAccessibleName(title)
            box.setPlainText(text)
            box.setTabChangesFocus(True)
            box.setFixedHeight(theme.px(84))
            box.textChanged.connect(self.changed)
            boxes.append(column(heading(title), box))
        hint = "Grey figures are derived; type over them to set them. Give defenses before Combat "
        hint += "Reflexes, and FP 0 for what never tires."
        advice = Label(hint, "muted", size=12, wrap=True)
        layout = column(
            captioned(*fields, columns=5), advice, self.attacks, self.unusable, row(*boxes)
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        for attack in sheet.attacks:
            self.attacks.append(attack)
        self.attacks.changed.connect(self.changed)

    def values(self) -> dict[str, object]:
        return {
            "attacks": self.attacks.records(Attack),
            "other_traits": [
                one for one in self.reminders.toPlainText().splitlines() if one.strip()
            ],
            "notes": self.notes.toPlainText(),
        }

    def show_derived(self, sheet: Sheet) -> None:
        derived = {
            "rt": number(scale(sheet.hp)),
            "fp": sheet.ht,
            "will": sheet.iq,
            "speed": f"{sheet.but(speed=None).basic_speed:g}",
            "move": sheet.but(move=None).basic_move,
            "dodge": sheet.but(dodge=None).basic_dodge,
        }
        for name in list(_NUMBERS)[5:]:
            self._form.field(name).setPlaceholderText(str(derived.get(name, "–")))
        faults = []
        for form, attack in zip(self.attacks.forms, sheet.attacks, strict=True):
            try:
                parse_damage(attack.damage, sheet.st)
            except InputError as error:
                form.mark("damage")
                faults.append(f"{attack.name} is kept as a note, and cannot be applied. {error}.")
        self.unusable.setText(" ".join(faults[:2]))
        self.unusable.setVisible(bool(faults))


def _attack_fields(form: Form) -> Sequence[Input]:
    return (
        form.add("name", Field("Name of the attack", "Broadsword")),
        form.add("damage", Field("Damage of the attack", "sw+1 cut")),
        form.add("gun", Tick("Gun")),
    )
