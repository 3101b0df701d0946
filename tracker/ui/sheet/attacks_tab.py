"""A list of attacks, with an editor for the one that is picked."""

from tracker.dice.parser import read_damage
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.sheet import Sheet
from tracker.ui.sheet.attack_editor import BLANK, AttackEditor
from tracker.ui.sheet.list_tab import ListTab
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, row
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row

_ADVICE = "Give Parry and Block with any shield, and before Combat Reflexes."


class AttacksTab(ListTab[Attack]):
    def __init__(self, sheet: Sheet) -> None:
        table = CellTable("Attacks", {"Attack": STRETCH, "Skill": 40, "Damage": 100})
        table.setMinimumWidth(theme.px(300))
        editor = AttackEditor()
        super().__init__(sheet.attacks, BLANK, table, editor, editor.form.field("name"))
        self.editor, self._body = editor, sheet.body
        self.unusable = Label(tone="alarm", size=12, wrap=True)
        form = column(self.editor, self.unusable, 1, Label(_ADVICE, "muted", size=12, wrap=True))
        self.side = row(self.add, self.remove, 1)
        layout = row(column(self.list, self.side), form, spacing=14)
        layout.setStretch(0, 4)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self.editor.changed.connect(self.changed)
        self._show(0)

    def show_derived(self, sheet: Sheet) -> None:
        if sheet.body != self._body:
            self._body = sheet.body
            self.editor.fit_to(sheet.body)
        self.unusable.clear()
        if self._open is not None and (attack := self._records[self._open]).damage:
            try:
                read_damage(attack.damage, sheet.st)
            except InputError as error:
                self.editor.form.mark("damage")
                self.unusable.setText(
                    f"{attack.name} is kept as a note, and cannot be applied. {error}."
                )

    def _load(self, record: Attack) -> None:
        self.editor.load(record, self._body)

    def _edited(self) -> Attack:
        return self.editor.attack()

    def _cells(self, record: Attack) -> Row:
        skill = "" if record.skill is None else str(record.skill)
        return Cell(record.name), Cell(skill), Cell(record.damage)
