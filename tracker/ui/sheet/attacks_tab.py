"""A list of attacks, with an editor for the one that is picked."""

from tracker.dice.parser import read_damage
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.sheet import Sheet
from tracker.ui.sheet.attack_editor import BLANK, AttackEditor
from tracker.ui.sheet.list_tab import ListTab
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, column, row, scrolling
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row

_EMPTY = "No attacks. Add one, or take a weapon from the library."
_ADVICE = "Give Parry and Block with any shield, and before Combat Reflexes."


class AttacksTab(ListTab[Attack]):
    def __init__(self, sheet: Sheet) -> None:
        table = CellTable("Attacks", {"Attack": STRETCH, "Skill": 40, "Damage": 100})
        table.setMinimumWidth(theme.px(270))
        self.editor, self._body = AttackEditor(), sheet.body
        self.unusable = Label(tone="alarm", size=12, wrap=True)
        self._advice = Label(_ADVICE, "muted", size=12, wrap=True)
        # It scrolls by itself, so that the buttons beside it stay in sight.
        page = scrolling(column(self.editor, self.unusable, 1, self._advice))
        super().__init__(sheet.attacks, BLANK, table, page, self.editor.form.field("name"), _EMPTY)
        self.side = column(self.list, row(self.add, self.remove))
        layout = row(self.side, page, self.empty, spacing=12)
        for place, share in enumerate((3, 5, 5)):
            layout.setStretch(place, share)
        self.setLayout(layout)
        self.editor.changed.connect(self.changed)
        self.editor.changed.connect(self._show_advice)
        self._show(0)

    def show_derived(self, sheet: Sheet) -> None:
        if sheet.body != self._body:
            self._body = sheet.body
            self.editor.fit_to(sheet.body)
        self.unusable.clear()
        if self._open is not None and (attack := self._records[self._open]).damage:
            try:
                read_damage(str(attack.damage)).at_st(sheet.st)
            except InputError as error:
                self.editor.form.mark("damage")
                self.unusable.setText(
                    f"{attack.name} is kept as a note, and cannot be applied. {error}."
                )

    def _load(self, record: Attack) -> None:
        self.editor.load(record, self._body)
        self._show_advice()

    def _show_advice(self) -> None:
        self._advice.setVisible(self.editor.form["kind"].value() == "melee")

    def _edited(self) -> Attack:
        return self.editor.attack()

    def _cells(self, record: Attack) -> Row:
        skill = "" if record.skill is None else str(record.skill)
        return Cell(record.name), Cell(skill), Cell(str(record.damage))
