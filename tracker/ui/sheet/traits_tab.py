"""Injury Tolerance and the other traits that the rules use."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.dice.damage import DamageType
from tracker.model.sheet import Sheet, Vulnerability
from tracker.model.trait_words import LEVELS
from tracker.model.traits import FORMS_OF_DIFFUSE, Tolerance, Trait, included_in
from tracker.rules.costs import PERCENTS, POINTS
from tracker.text import signed
from tracker.ui.widgets.basic import Item, Label, column, heading, holder, row, scrolling
from tracker.ui.widgets.forms import Choice, Field, Form, Input, Tick, captioned
from tracker.ui.widgets.row_list import RowList

_REGENERATION = {
    None: "None",
    "slow": "Slow",
    "regular": "Regular",
    "fast": "Fast",
    "very_fast": "Very Fast",
    "extreme": "Extreme",
}
_BUILD = (Trait.MACHINE, Trait.VEHICLE, Trait.LEFT_HANDED, Trait.TENDER_GROIN)


class TraitsTab(QWidget):
    changed = Signal()

    def __init__(self, form: Form, sheet: Sheet) -> None:
        super().__init__()
        self._forms_off = sheet.forms_off
        self.ticks, self.switchable = Form(self), Form(self)
        self.reduced_types, self.barred_types = Form(self), Form(self)
        self.vulnerabilities = RowList("Vulnerabilities", _vulnerability_fields)
        levels = captioned(*(form.number(name, label, "0") for name, label in LEVELS.items()))
        reduction = row(
            Label("Damage Reduction ÷"),
            form.number("damage_reduction", "Damage Reduction", "1", 36),
            Label("only"),
            *(self.reduced_types.add(kind, Tick(kind)) for kind in DamageType),
            1,
            spacing=5,
        )
        barred = (self.barred_types.add(kind, Tick(kind)) for kind in DamageType)
        self.barred = holder(row(Label("not against"), *barred, spacing=5))
        rate = form.add("regeneration", Choice("Regeneration", _REGENERATION))
        regeneration = row(Label("Regeneration"), rate, self.barred, 1, spacing=5)
        forms = (
            self.switchable.add(one, Tick(one.label, "The GM turns it on and off in a fight."))
            for one in Tolerance
            if one not in FORMS_OF_DIFFUSE
        )
        self.switches = holder(
            column(heading("Switchable"), scrolling(column(*forms, 1, spacing=2)))
        )
        lower = row(column(levels, 1), self.vulnerabilities, self.switches, spacing=16)
        lower.setStretch(1, 3)
        lower.setStretch(2, 2)
        layout = column(self._groups(), reduction, regeneration, lower, spacing=8)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        for ticks, ticked in (
            (self.ticks, sheet.traits),
            (self.switchable, sheet.switchable),
            (self.reduced_types, sheet.damage_reduction_types),
            (self.barred_types, sheet.regeneration_barred),
        ):
            ticks.load((name, True) for name in ticked)
            ticks.changed.connect(self.changed)
        for vulnerability in sheet.vulnerabilities:
            self.vulnerabilities.append(vulnerability)
        self.vulnerabilities.changed.connect(self.changed)
        self.show_derived(sheet)

    def values(self) -> dict[str, object]:
        """A tick that is not on offer does not count."""
        traits = _ticked(self.ticks)
        switchable = {
            one for one in _ticked(self.switchable) if not self.switchable[one].isHidden()
        }
        return {
            "traits": traits,
            "switchable": switchable,
            # What is no longer a form could never be turned on again.
            "forms_off": self._forms_off & (switchable | (traits & FORMS_OF_DIFFUSE)),
            "damage_reduction_types": _ticked(self.reduced_types),
            "regeneration_barred": () if self.barred.isHidden() else _ticked(self.barred_types),
            "vulnerabilities": self.vulnerabilities.records(Vulnerability),
        }

    def show_derived(self, sheet: Sheet) -> None:
        of_body = {Trait.VEHICLE} if sheet.body.is_vehicle else set()
        free = of_body | included_in(sheet.traits | of_body)
        typed = sheet.traits - _ticked(self.ticks)
        for trait in Trait:
            tick = self.ticks[trait]
            assert isinstance(tick, Tick)
            note = "included" if trait in free else "typed" if trait in typed else ""
            tick.setText(f"{trait.label} ({note})" if note else _priced(trait))
        self.barred.setVisible(sheet.regeneration is not None)
        offered = set(sheet.tolerances) - FORMS_OF_DIFFUSE
        for one in set(Tolerance) - FORMS_OF_DIFFUSE:
            self.switchable[one].setVisible(one in offered)
        self.switches.setVisible(bool(offered))

    def _groups(self) -> Item:
        parts, diffuse = PERCENTS[Trait.INDEPENDENT_BODY_PARTS], PERCENTS[Trait.DIFFUSE]
        others = [trait for trait in Trait if trait not in (*POINTS, *parts, *diffuse, *_BUILD)]
        columns = (
            self._group("Injury Tolerance", POINTS),
            self._group("Forms of Diffuse", diffuse) + self._group("Independent Body Parts", parts),
            self._group("Other traits", others) + self._group("Build", _BUILD),
        )
        return row(*(column(*items, 1, spacing=2) for items in columns))

    def _group(self, title: str, traits: Iterable[Trait]) -> list[Item]:
        return [heading(title), *(self.ticks.add(trait, Tick(trait.label)) for trait in traits)]


def _ticked(ticks: Form) -> set[str]:
    return {name for name, on in ticks.values().items() if on}


def _priced(trait: Trait) -> str:
    percents = {one: f"{signed(size)}%" for row in PERCENTS.values() for one, size in row.items()}
    price = POINTS.get(trait) or percents.get(trait)
    return f"{trait.label} [{price}]" if price else trait.label


def _vulnerability_fields(form: Form) -> Sequence[Input]:
    return (
        form.add("source", Field("Source of the vulnerability", "silver")),
        form.add("multiplier", Choice("Multiplier", {times: f"× {times}" for times in (2, 3, 4)})),
    )
