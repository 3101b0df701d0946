"""Skills and spells."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.model.sheet import Sheet, Skill, Spell
from tracker.ui.widgets.basic import row
from tracker.ui.widgets.cells import STRETCH
from tracker.ui.widgets.forms import Field, Form, Input
from tracker.ui.widgets.row_list import RowList

_SKILL_COLUMNS = {"Name": STRETCH, "Level": 44}
_SPELL_COLUMNS = _SKILL_COLUMNS | {"Cost": 80, "Duration": 90}


class SkillsTab(QWidget):
    changed = Signal()

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.skills = RowList("Skills", _skill_fields, _SKILL_COLUMNS)
        self.spells = RowList("Spells", _spell_fields, _SPELL_COLUMNS)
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
        form.add("name", Field("Name of the skill")),
        form.number("level", "Level of the skill", width=_SKILL_COLUMNS["Level"]),
    )


def _spell_fields(form: Form) -> Sequence[Input]:
    return (
        form.add("name", Field("Name of the spell")),
        form.number("level", "Level of the spell", width=_SPELL_COLUMNS["Level"]),
        form.add("cost", Field("Cost of the spell", width=_SPELL_COLUMNS["Cost"])),
        form.add("duration", Field("Duration of the spell", width=_SPELL_COLUMNS["Duration"])),
    )
