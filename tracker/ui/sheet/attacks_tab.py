"""The modes of a sheet's weapons, with an editor for the one that is picked."""

from tracker.dice.parser import read_damage
from tracker.errors import InputError
from tracker.model.base import id_from
from tracker.model.sheet import Sheet
from tracker.model.weapon import Weapon, regrouped
from tracker.model.weapon_words import weapon_ids
from tracker.ui.sheet.attack_editor import BLANK, AttackEditor
from tracker.ui.sheet.list_tab import ListTab
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Label, button, column, row, scrolling
from tracker.ui.widgets.cells import STRETCH, Cell, CellTable, Row

_EMPTY = "No attacks. Add one, or take a weapon from the library."
_ADVICE = "Give Parry and Block with any shield, and before Combat Reflexes."


class AttacksTab(ListTab[Weapon]):
    """Each row is one mode, held as a weapon that has only that mode. A new one has no id."""

    def __init__(self, sheet: Sheet) -> None:
        table = CellTable("Attacks", {"Attack": STRETCH, "Skill": 40, "Damage": 100})
        table.setMinimumWidth(theme.px(270))
        self.editor, self._body = AttackEditor(), sheet.body
        self.unusable = Label(tone="alarm", size=12, wrap=True)
        self._advice = Label(_ADVICE, "muted", size=12, wrap=True)
        # It scrolls by itself, so that the buttons beside it stay in sight.
        page = scrolling(column(self.editor, self.unusable, 1, self._advice))
        weapons = {one.id: one for one in sheet.weapons}
        rows = [weapons[mode.weapon].but(modes=[mode]) for mode in sheet.attacks]
        super().__init__(rows, BLANK, table, page, self.editor.form.field("name"), _EMPTY)
        self.add_mode = button("A&nother mode", self._add_mode)
        self.changed.connect(lambda: self.add_mode.setEnabled(bool(self._records)))
        self.side = column(self.list, row(self.add, self.add_mode, self.remove))
        layout = row(self.side, page, self.empty, spacing=12)
        for place, share in enumerate((3, 5, 5)):
            layout.setStretch(place, share)
        self.setLayout(layout)
        self.editor.changed.connect(self.changed)
        self.editor.changed.connect(self._show_advice)
        self._show(0)

    def weapons(self) -> tuple[Weapon, ...]:
        rows = self.records()
        ids = weapon_ids([dict(one.modes[0]) for one in rows], [one.name for one in rows])
        pairs = list(zip(ids, rows, strict=True))
        names = {own: one.name for own, one in reversed(pairs)}
        return regrouped((one.modes[0].but(weapon=own) for own, one in pairs), names)

    def give(self, weapons: list[Weapon]) -> None:
        """Each is a weapon of its own, even beside another of its name."""
        if self._keep_edits():
            taken, rows = {one.id for one in self.weapons()}, []
            for weapon in weapons:
                taken.add(own := id_from(weapon.name, taken))
                rows += [weapon.but(id=own, modes=[mode]) for mode in weapon.modes]
            self.extend(rows)

    def show_derived(self, sheet: Sheet) -> None:
        if sheet.body != self._body:
            self._body = sheet.body
            self.editor.fit_to(sheet.body)
        self.unusable.clear()
        if self._open is not None and (attack := self._records[self._open].modes[0]).damage:
            try:
                read_damage(str(attack.damage)).at_st(sheet.st)
            except InputError as error:
                self.editor.form.mark("damage")
                self.unusable.setText(
                    f"{attack.name} is kept as a note, and cannot be applied. {error}."
                )

    def _add_mode(self) -> None:
        if self._open is not None and self._keep_edits():
            picked = self._records[self._open]
            mode = picked.modes[0].but(name=f"{picked.name[:180]} (new mode)")
            if self.extend([picked.but(modes=[mode])]):
                self._name.setFocus()
                self._name.setSelection(len(mode.name) - len("new mode)"), len("new mode"))

    def _load(self, record: Weapon) -> None:
        is_shared = bool(record.id) and sum(one.id == record.id for one in self._records) > 1
        self.editor.load(record, self._body, is_shared)
        self._show_advice()

    def _show_advice(self) -> None:
        self._advice.setVisible(self.editor.form["kind"].value() == "melee")

    def _edited(self) -> Weapon:
        edited = self.editor.weapon()
        for place, one in enumerate(self._records):
            if edited.id and one.id == edited.id:
                self._records[place] = one.but(name=edited.name)
        return edited

    def _cells(self, record: Weapon) -> Row:
        (mode,) = record.modes
        skill = "" if mode.skill is None else str(mode.skill)
        return Cell(mode.name), Cell(skill), Cell(str(mode.damage))
