"""Attributes, defenses, attacks and notes."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.dice.parser import parse_damage
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import BodyPlan
from tracker.model.sheet import Sheet
from tracker.model.typed_traits import recognize
from tracker.rules.scale import scale
from tracker.text import listed, number
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, heading, row, tooltip
from tracker.ui.widgets.forms import Choice, Field, Form, Input, Tick, captioned, whole_number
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
_ABOUT_USES = (
    "The attack is lost while this location is crippled or knocked out. By its name, a bite, "
    "claws or a kick is natural, and anything else is held in the weapon hand."
)


class BasicsTab(QWidget):
    changed = Signal()

    def __init__(self, form: Form, sheet: Sheet) -> None:
        super().__init__()
        self._form, self._body = form, sheet.body
        self._first_used = [attack.uses for attack in sheet.attacks if attack.uses]
        self._uses: list[Choice] = []
        fields = [form.number(name, label, "10", width=56) for name, label in _NUMBERS.items()]
        self.attacks = RowList("Attacks", self._attack_fields)
        self.unusable = Label(tone="alarm", size=12, wrap=True)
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
        layout.addLayout(column(self.recognized, self.unapplied))
        self.setLayout(layout)
        for attack in sheet.attacks:
            self.attacks.append(attack)
        self.attacks.changed.connect(self.changed)

    def values(self) -> dict[str, object]:
        values: dict[str, object] = {
            "attacks": self.attacks.records(Attack),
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
            "speed": f"{sheet.but(speed=None).basic_speed:g}",
            "move": sheet.but(move=None).basic_move,
            "dodge": sheet.but(dodge=None).basic_dodge,
        }
        for name in list(_NUMBERS)[4:]:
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
        self._show_recognized(sheet)
        if sheet.body != self._body:
            self._body = sheet.body
            for choice in self._uses:
                choice.set_options(_places(sheet.body, [choice.value()]))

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

    def _attack_fields(self, form: Form) -> Sequence[Input]:
        uses = Choice("Location that the attack uses", _places(self._body, self._first_used))
        uses.setFixedWidth(theme.px(190))
        uses.setToolTip(tooltip(_ABOUT_USES))
        self._uses.append(uses)
        return (
            form.add("name", Field("Name of the attack", "Broadsword")),
            form.add("damage", Field("Damage of the attack", "sw+1 cut")),
            form.add("uses", uses),
            form.add("gun", Tick("Gun")),
        )


def _places(body: BodyPlan, in_use: Sequence[str | None]) -> dict[str | None, str]:
    """What an attack can use: one location, or any of those that share a role."""
    places: dict[str | None, str] = {None: "Goes by its name"}
    places |= {one.id: f"Uses {one.name}" for one in body.locations}
    for role in dict.fromkeys(one.role.value for one in body.locations):
        names = [one.name for one in body.locations if one.role == role]
        if names[1:] or role in in_use:
            places.setdefault(role, f"Uses any {role}" if names[1:] else f"Uses the {role}")
    for name in in_use:
        places.setdefault(name, f"Uses {name} (not on this body)")
    return places
