"""Skills and spells."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.model.sheet import Sheet, Skill, Spell
from tracker.ui.widgets.basic import row
from tracker.ui.widgets.forms import Field, Form, Input
from tracker.ui.widgets.row_list import RowList


class SkillsTab(QWidget):
    changed = Signal()

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.skills = RowList("Skills", _skill_fields)
        self.spells = RowList("Spells", _spell_fields)
        layout = row(self.skills, self.spells, spacing=16)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        for rows, records in ((self.skills, sheet.skills), (self.spells, sheet.spells)):
            for record in records:
                rows.append(record)
            rows.changed.connect(self.changed)

    def values(self) -> dict[str, object]:
        return {"skills": self.skills.records(Skill), "spells": self.spells.records(Spell)}


def _skill_fields(form: Form) -> Sequence[Input]:
    return (
        form.add("name", Field("Name of the skill", "Name")),
        form.number("level", "Level of the skill", "Level", 52),
    )


def _spell_fields(form: Form) -> Sequence[Input]:
    return (
        form.add("name", Field("Name of the spell", "Name")),
        form.number("level", "Level of the spell", "Level", 52),
        form.add("cost", Field("Cost of the spell", "Cost", 90)),
        form.add("duration", Field("Duration of the spell", "Duration", 100)),
    )
