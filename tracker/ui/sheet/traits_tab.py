"""Injury Tolerance and the other traits that the rules use."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.dice.damage import DamageType
from tracker.model.sheet import Sheet, Vulnerability
from tracker.model.traits import Trait, included_in
from tracker.rules.costs import PERCENTS, POINTS
from tracker.text import signed
from tracker.ui.widgets.basic import Item, Label, column, heading, row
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


class TraitsTab(QWidget):
    changed = Signal()

    def __init__(self, form: Form, sheet: Sheet) -> None:
        super().__init__()
        self.ticks = Form(self)
        self.reduced_types = Form(self)
        self.vulnerabilities = RowList("Vulnerabilities", _vulnerability_fields)
        parts, diffuse = PERCENTS[Trait.INDEPENDENT_BODY_PARTS], PERCENTS[Trait.DIFFUSE]
        others = [trait for trait in Trait if trait not in (*POINTS, *parts, *diffuse)]
        groups = row(
            column(*self._group("Injury Tolerance", POINTS), 1, spacing=2),
            column(*self._group("Forms of Diffuse", diffuse), 1, spacing=2),
            column(*self._group("Other traits", others), 1, spacing=2),
        )
        levels = captioned(
            form.number("toughness", "Toughness", "0"),
            form.number("hard_to_kill", "Hard to Kill", "0"),
            form.number("hard_to_subdue", "Hard to Subdue", "0"),
            form.add("regeneration", Choice("Regeneration", _REGENERATION)),
        )
        reduction = row(
            Label("Damage Reduction ÷"),
            form.number("damage_reduction", "Damage Reduction", "1", 36),
            Label("only"),
            *(self.reduced_types.add(kind, Tick(kind)) for kind in DamageType),
            1,
            spacing=5,
        )
        body_parts = column(*self._group("Independent Body Parts", parts), 1, spacing=2)
        lower = row(body_parts, column(levels, 1), self.vulnerabilities, spacing=16)
        lower.setStretch(2, 1)
        self.setLayout(column(groups, reduction, lower, spacing=10))
        self.ticks.load((trait, True) for trait in sheet.traits)
        self.reduced_types.load((kind, True) for kind in sheet.damage_reduction_types)
        for vulnerability in sheet.vulnerabilities:
            self.vulnerabilities.append(vulnerability)
        for source in (self.ticks, self.reduced_types):
            source.changed.connect(self.changed)
        self.vulnerabilities.changed.connect(self.changed)

    def values(self) -> dict[str, object]:
        traits = frozenset(Trait(name) for name, on in self.ticks.values().items() if on)
        for trait in Trait:
            is_free = trait in included_in(traits)
            tick = self.ticks[trait]
            assert isinstance(tick, Tick)
            tick.setText(f"{trait.label} (included)" if is_free else _priced(trait))
        return {
            "traits": traits,
            "damage_reduction_types": [
                kind for kind, on in self.reduced_types.values().items() if on
            ],
            "vulnerabilities": self.vulnerabilities.records(Vulnerability),
        }

    def _group(self, title: str, traits: Iterable[Trait]) -> list[Item]:
        return [heading(title), *(self.ticks.add(trait, Tick(trait.label)) for trait in traits)]


def _priced(trait: Trait) -> str:
    percents = {one: f"{signed(size)}%" for row in PERCENTS.values() for one, size in row.items()}
    price = POINTS.get(trait) or percents.get(trait)
    return f"{trait.label} [{price}]" if price else trait.label


def _vulnerability_fields(form: Form) -> Sequence[Input]:
    return (
        form.add("source", Field("Source of the vulnerability", "silver")),
        form.add("multiplier", Choice("Multiplier", {times: f"× {times}" for times in (2, 3, 4)})),
    )
